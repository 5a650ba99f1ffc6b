#include <iostream>
#include <string>

int main()
{
    std::size_t NAME = 0;
    std::size_t height = 0;
    for (std::string line; std::cin >> line;) {
        if (height++ == 0) {
            NAME = line.size();
        }
        if (line.size() != NAME) {
            std::cout << "INPUT MISMATCH" << std::endl;
            return 0;
        }
    }
    std::cout << NAME << " " << height << std::endl;
}
