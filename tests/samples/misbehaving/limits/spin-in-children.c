// timeout: each child stays below the limit, but not all together.
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 10; i++) {
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC / 4) {}
            return 0;
        }
        wait(NULL);
    }
    puts("ok");
}
