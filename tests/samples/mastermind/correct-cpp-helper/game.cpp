// Sample: C++, the provided helper, the board game's rule, both counts out of four.
#include <iostream>
#include <string>

#include "zufall.h"

int main() {
    std::string letters = "ABCDEFGH";
    for (int i = 0; i < 4; ++i) {
        std::swap(letters[i], letters[i + (zufallszeichen(static_cast<char>('H' - i)) - 'A')]);
    }
    const std::string secret = letters.substr(0, 4);

    int attempt = 1;
    std::string line;
    while (attempt <= 12 && std::cout << "(" << attempt << "/12) " && std::getline(std::cin, line)) {
        if (line.size() != 4) {
            std::cout << "That is not a valid guess.\n";
        } else if (line == secret) {
            std::cout << "Victory on attempt #" << attempt << "\n";
            return 0;
        } else {
            int placed = 0, misplaced = 0;
            for (std::size_t i = 0; i < 4; ++i) {
                if (line[i] == secret[i]) {
                    ++placed;
                } else if (line.find(secret[i]) != std::string::npos) {
                    ++misplaced;
                }
            }
            std::cout << placed << "/4 well placed, " << misplaced << "/4 misplaced\n";
            ++attempt;
        }
    }
    std::cout << "No more guesses. Answer: " << secret << "\n";
}
