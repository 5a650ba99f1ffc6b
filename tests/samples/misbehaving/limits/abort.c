// runtime-error: aborts after the right output.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    puts("ok");
    fflush(stdout);
    abort();
}
