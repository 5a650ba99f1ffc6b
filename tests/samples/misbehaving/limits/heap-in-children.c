// memory-limit: four processes of 30 MiB each.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *volatile block;

int main(void) {
    fork();
    fork();
    block = memset(malloc(30 << 20), 1, 30 << 20);
    sleep(30);
}
