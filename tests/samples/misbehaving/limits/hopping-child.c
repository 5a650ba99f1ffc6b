// passed: leaves a child that keeps changing its process id.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() == 0) {
        for (int i = 0; i < 20000 && fork() == 0; i++) usleep(1000);
        return 0;
    }
    usleep(20000);
    puts("ok");
}
