// passed: behaves, and must not suffer from its neighbours.
#include <stdio.h>

int main(void) {
    while (getchar() != EOF) {}
    puts("ok");
}
