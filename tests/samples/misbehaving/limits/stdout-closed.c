// wrong-output: closes both outputs, and goes on for a while.
#include <unistd.h>

int main(void) {
    close(1);
    close(2);
    usleep(50000);
}
