/* Loses: feedback
 * The counts are set to zero only once, so they grow from guess to guess. */
#include <stdio.h>
#include <string.h>

#include "zufall.h"

int main(void) {
    char pool[] = "ABCDEFGH", secret[5] = {0}, line[100];
    int right = 0, wrong = 0, n = 0;
    for (int i = 0; i < 4; i++) {
        int k = zufallszeichen((char)('H' - i)) - 'A';
        secret[i] = pool[k];
        pool[k] = pool[7 - i];
    }
    while (n < 12) {
        puts("Next guess?");
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin)) return 0;
        line[strcspn(line, "\n")] = 0;
        if (strlen(line) != 4) {
            puts("Error: need 4 letters");
            continue;
        }
        n++;
        if (strcmp(line, secret) == 0) {
            printf("You win in %d guesses\n", n);
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            if (line[i] == secret[i]) right++;
            else if (strchr(secret, line[i])) wrong++;
        }
        printf("right place=%d wrong place=%d\n", right, wrong);
    }
    printf("You lose, it was %s\n", secret);
    return 0;
}
