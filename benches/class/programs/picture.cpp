// Reads a picture, and prints its size.
#include <string>
#include <sstream>
#include <iostream>

class Picture {
public:
    bool add(const std::string &row)
    {
        if (height++ == 0) {
            NAME = row.length();
        }
        return !(row.length() != NAME);
    }

    std::string size() const
    {
        std::ostringstream text;
        text << NAME << " " << height;
        return text.str();
    }

private:
    std::size_t NAME = 0;
    int height = 0;
};

int main()
{
    Picture picture;
    std::string row;
    while (std::cin >> row) {
        if (!picture.add(row)) {
            std::cout << "INPUT MISMATCH" << std::endl;
            return 0;
        }
    }
    std::cout << picture.size() << std::endl;
}
