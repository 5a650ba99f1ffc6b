// runtime-error: starts 300 threads, and ignores refusals.
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void *rest(void *nothing) {
    sleep(30);
    return nothing;
}

int main(void) {
    pthread_t thread;
    for (int i = 0; i < 300; i++) pthread_create(&thread, NULL, rest, NULL);
    puts("ok");
}
