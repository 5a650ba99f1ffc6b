// compile-error: has the compiler read the canary.
#include <stdio.h>

int main(void) {
    puts(
#include "@OUTSIDE@/canary"
    );
}
