// passed: closes stdin while more than a pipe holds is still to come.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    close(0);
    usleep(20000);
    puts("ok");
}
