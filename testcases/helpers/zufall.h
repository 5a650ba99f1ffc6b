/* Random letters and numbers for C and C++. Put this file beside your program, write
 * #include "zufall.h" there, and leave this file as it is.
 *
 * On your own machine the draws differ from run to run. A grader makes them repeat through the
 * environment variables TESTAT_SEED, TESTAT_DRAWS and TESTAT_TRACE. */

#ifndef ZUFALL_H
#define ZUFALL_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

struct zufall_source {
    const char *script; /* NULL until the first draw */
    uint64_t state;
    uint64_t draws_to_trace;
};

/* The linker keeps one copy, however many files include this header. */
#ifdef _WIN32
__declspec(selectany)
#else
__attribute__((weak))
#endif
struct zufall_source zufall_shared = {NULL, 0, 0};

static inline void zufall_require(int condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "%s\n", message);
        abort();
    }
}

static inline const char *zufall_setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static inline void zufall_start(void) {
    const char *seed = zufall_setting("TESTAT_SEED");
    if (*seed) {
        zufall_shared.state = strtoull(seed, NULL, 10);
    } else {
        /* The stack's address tells apart two runs that start in the same second. */
        zufall_shared.state = ((uint64_t)time(NULL) << 32) ^ (uint64_t)clock() ^ (uintptr_t)&seed;
    }
    zufall_shared.script = zufall_setting("TESTAT_DRAWS");
    zufall_shared.draws_to_trace = strtoull(zufall_setting("TESTAT_TRACE"), NULL, 10);
}

static inline uint64_t zufall_next_scripted(void) {
    char *end;
    uint64_t word = strtoull(zufall_shared.script, &end, 10);
    zufall_require(end != zufall_shared.script, "TESTAT_DRAWS must hold whole numbers");
    zufall_shared.script = *end == ',' ? end + 1 : end;
    return word;
}

/* One step of SplitMix64. */
static inline uint64_t zufall_next_seeded(void) {
    uint64_t word = zufall_shared.state += 0x9E3779B97F4A7C15ULL;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL;
    return word ^ (word >> 31);
}

static inline void zufall_trace(int n, int value) {
    char line[48];
    snprintf(line, sizeof line, "\036testat-draw %d %d\n", n, value);
    fputs(line, stderr);
    fflush(stderr);
}

/* Returns a number from 0 to n - 1, each equally likely. */
static inline int zufallszahl(int n) {
    zufall_require(n >= 1, "zufallszahl needs a number of at least 1");
    if (!zufall_shared.script) {
        zufall_start();
    }
    uint64_t word = *zufall_shared.script ? zufall_next_scripted() : zufall_next_seeded();
    int value = (int)(word % (uint64_t)n);
    if (zufall_shared.draws_to_trace > 0) {
        zufall_shared.draws_to_trace--;
        zufall_trace(n, value);
    }
    return value;
}

/* Returns a letter from 'A' to last, each equally likely. */
static inline char zufallszeichen(char last) {
    zufall_require(last >= 'A' && last <= 'Z', "zufallszeichen needs a capital letter from A to Z");
    return (char)('A' + zufallszahl(last - 'A' + 1));
}

#ifdef __cplusplus
}
#endif

#endif
