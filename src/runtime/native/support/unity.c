/* Tells testat what Unity does. testat puts Unity's header before this, and `testat_run_programs` behind it. */

#include "testat_reports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TESTAT_PROGRAM(courses_main, own_set_up, own_tear_down) \
    { \
        int courses_main(int, char **); \
        void own_set_up(void); \
        void own_tear_down(void); \
        set_up = own_set_up; \
        tear_down = own_tear_down; \
        courses_main(1, testat_arguments); \
    }

#ifdef __cplusplus
#define TESTAT_IN_C extern "C"
#else
#define TESTAT_IN_C
#endif

TESTAT_IN_C void testat_run_programs(void);

static char program_name[] = "tests";
char *testat_arguments[] = {program_name, NULL};
static void (*set_up)(void);
static void (*tear_down)(void);
static int is_in_test;
/* What Unity has said about the test that runs. */
static char said[4096];
static size_t said_length;

TESTAT_IN_C void testat_nothing(void)
{
}

/* Unless the course has one for all its files. */
#ifndef TESTAT_HAS_setUp
void setUp(void)
{
    set_up();
}
#endif

#ifndef TESTAT_HAS_tearDown
void tearDown(void)
{
    tear_down();
}
#endif

int testat_putchar(int letter)
{
    if (said_length + 1 < sizeof said) {
        said[said_length++] = (char)letter;
        said[said_length] = 0;
    }
    return letter;
}

/* Unity has said `FILE:LINE:TEST:FAIL: MESSAGE`. */
static void report_failure(const char *name)
{
    char *failure = strstr(said, "FAIL");
    char *message = failure ? strchr(failure, ':') : NULL;
    char *line = strchr(said, ':');
    int number = line ? atoi(line + 1) : 0;
    testat_failed(name, NULL, message ? message + 1 : "the test failed", number ? Unity.TestFile : NULL, number);
}

void testat_run_test(UnityTestFunction test, const char *name, const int line)
{
    if (testat_is_listing()) {
        testat_found(name, "");
        return;
    }
    if (testat_is_left_out(name)) {
        return;
    }
    unsigned long failures = Unity.TestFailures;
    unsigned long ignores = Unity.TestIgnores;
    said_length = 0;
    said[0] = 0;
    testat_began(name, NULL);
    is_in_test = 1;
    UnityDefaultTestRun(test, name, line);
    is_in_test = 0;
    if (Unity.TestFailures > failures) {
        report_failure(name);
    } else if (Unity.TestIgnores > ignores) {
        testat_skipped(name);
    } else {
        testat_passed(name);
    }
    testat_entered("");
}

/* A course's `main` may end with `exit`. */
static void report_end(void)
{
    if (!is_in_test) {
        testat_ended();
    }
}

int main(void)
{
    atexit(report_end);
    testat_run_programs();
    return 0;
}
