/* How a driver tells testat what has happened. `reports.c` has the code. */

#ifndef TESTAT_REPORTS_H
#define TESTAT_REPORTS_H

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the number of the case to run. */
int testat_begin_calls(int count, char **arguments);

/* Each adds to the value that the next `testat_returned` reports. A `type` is one word. */
void testat_signed(const char *type, long long number);
void testat_unsigned(const char *type, unsigned long long number);
void testat_float(const char *type, long double number);
void testat_truth(const char *type, int truth);
void testat_character(const char *type, char character);
void testat_string(const char *type, const char *text);
void testat_bytes(const char *text, unsigned long length);
void testat_pointer(const char *type, const volatile void *pointer);
void testat_null(void);
void testat_object(const char *linkers_name);
void testat_open_list(const char *type);
void testat_open_set(const char *type);
void testat_open_map(const char *type);
/* In a map, these come before each value. */
void testat_key(const char *name);
void testat_open_key(void);
void testat_close_key(void);
void testat_close(void);
/* An endless container must not fill the memory. */
int testat_has_room(void);
/* Takes the place of the text that the value would have. */
void testat_text(const char *text);

void testat_returned(int wants_value, int wants_text);
/* For the exception that is being caught. */
void testat_threw(void);

/* A suite is either listed or run. */
int testat_is_listing(void);
int testat_is_left_out(const char *id);
void testat_found(const char *id, const char *owner);
/* `run` tells the runs of one test apart, and may be null. */
void testat_began(const char *id, const char *run);
void testat_passed(const char *id);
void testat_skipped(const char *id);
void testat_failed(const char *id, const char *run, const char *message, const char *file, int line);
void testat_entered(const char *scope);
void testat_ended(void);
/* Takes the place of Unity's own way to run a test. */
void testat_run_test(void (*test)(void), const char *name, const int line);
/* The body of a test or a helper that does not fit the student's code. */
__attribute__((noreturn)) void testat_misfit(const char *error);

#ifdef __cplusplus
}
#endif

#endif
