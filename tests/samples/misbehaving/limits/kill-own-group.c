// runtime-error: kills its own process group, which must not hold the harness.
#include <signal.h>

int main(void) {
    kill(0, SIGKILL);
}
