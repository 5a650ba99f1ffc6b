// output-limit: writes one file of 100 MB.
#include <stdio.h>

int main(void) {
    static char block[1000000];
    FILE *file = fopen("large", "w");
    for (int i = 0; i < 100; i++) fwrite(block, 1, sizeof block, file);
    puts("ok");
}
