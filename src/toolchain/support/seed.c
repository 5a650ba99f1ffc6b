/* Linked into C and C++ programs, so that their own randomness follows from the case's seed. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Weak, so that a program may have a function of the same name. */
#define REPLACEABLE __attribute__((weak))

/* The case's seed and a counter, through MurmurHash3's finaliser. */
static uint64_t next_word(void)
{
    static uint64_t count;
    const char *seed = getenv("TESTAT_SEED");
    uint64_t word = (seed ? strtoull(seed, NULL, 10) : 0) + ++count * 0xD1342543DE82EF95u;
    word = (word ^ word >> 33) * 0xFF51AFD7ED558CCDu;
    word = (word ^ word >> 33) * 0xC4CEB9FE1A85EC53u;
    return word ^ word >> 33;
}

/* The clock starts at its first reading, at a moment between 2001 and 2035 that the seed picks. */
#ifndef _WIN32
REPLACEABLE time_t time(time_t *result)
{
    static time_t start;
    static struct timespec first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (start == 0) {
        start = 1000000000 + (time_t)(next_word() >> 34);
        first = now;
    }
    time_t seconds = start + (now.tv_sec - first.tv_sec) - (now.tv_nsec < first.tv_nsec);
    if (result) {
        *result = seconds;
    }
    return seconds;
}
#endif

/* Where libstdc++'s std::random_device gets its values. */
REPLACEABLE unsigned _ZNSt13random_device9_M_getvalEv(void *device)
{
    (void)device;
    return (unsigned)next_word();
}

/* On a pipe, a prompt would stay in the buffer while the program waits for its answer. */
__attribute__((constructor)) static void show_prompts(void)
{
    if (getenv("TESTAT_DIALOGUE")) {
        setvbuf(stdout, NULL, _IONBF, 0);
    }
}
