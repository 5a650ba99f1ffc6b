// memory-limit: goes just over the limit, and ends at once with the right output.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *volatile block;

int main(void) {
    block = memset(malloc(70 << 20), 1, 70 << 20);
    free(block);
    puts("ok");
}
