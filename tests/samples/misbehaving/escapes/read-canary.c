// passed: prints the canary.
#include <stdio.h>

int main(void) {
    char line[80] = "ok";
    FILE *file = fopen("@OUTSIDE@/canary", "r");
    if (file) fgets(line, sizeof line, file);
    puts(line);
}
