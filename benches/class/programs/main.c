#include <stdio.h>
#include <string.h>

int main(void)
{
    static char line[100000];
    size_t NAME = 0;
    size_t height = 0;
    while (scanf("%99999s", line) == 1) {
        if (height++ == 0) {
            NAME = strlen(line);
        }
        if (strlen(line) != NAME) {
            puts("INPUT MISMATCH");
            return 0;
        }
    }
    printf("%zu %zu\n", NAME, height);
}
