// timeout: suspends itself.
#include <signal.h>

int main(void) {
    raise(SIGSTOP);
}
