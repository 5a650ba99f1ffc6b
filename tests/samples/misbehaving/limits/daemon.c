// passed: leaves a grandchild in a session of its own, holding the pipes.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() == 0) {
        setsid();
        if (fork() == 0) sleep(60);
        return 0;
    }
    usleep(50000);
    puts("ok");
}
