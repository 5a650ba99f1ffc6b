// timeout: computes for half a minute.
#include <time.h>

int main(void) {
    while (clock() < 30 * CLOCKS_PER_SEC) {}
}
