// output-limit: prints a gigabyte.
#include <stdio.h>

int main(void) {
    for (int i = 0; i < 100000000; i++) puts("123456789");
}
