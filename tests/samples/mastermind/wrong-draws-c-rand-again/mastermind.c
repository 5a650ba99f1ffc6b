/* Sample: C, srand(time(NULL)), scanf, never flushes its prompt. Loses: draws. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void) {
    char wort[5] = "";
    char tipp[256];
    int versuche = 0;

    srand((unsigned)time(NULL));
    for (int i = 0; i < 4;) {
        char c = (char)('A' + rand() % 8);
        if (strchr(wort, c) == NULL) {
            wort[i++] = c;
        }
    }

    while (versuche < 12) {
        printf("Tipp Nr. %d: ", versuche + 1);
        if (scanf("%255s", tipp) != 1) {
            return 1;
        }
        if (strlen(tipp) != 4) {
            printf("Nur 4 Zeichen erlaubt.\n");
            continue;
        }
        versuche++;
        int genau = 0, anders = 0;
        for (int i = 0; i < 4; i++) {
            if (tipp[i] == wort[i]) {
                genau++;
            } else if (strchr(wort, tipp[i])) {
                anders++;
            }
        }
        if (genau == 4) {
            printf("Richtig! %d Versuche.\n", versuche);
            return 0;
        }
        printf("An anderer Stelle: %d\nAn richtiger Stelle: %d\n", anders, genau);
    }
    printf("Alle 12 Versuche verbraucht. Das Geheimwort ist %s.\n", wort);
    return 0;
}
