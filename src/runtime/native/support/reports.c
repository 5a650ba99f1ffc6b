/* Writes a driver's reports, each as a line of JSON behind a secret. It is C and C++.

   It allocates nothing, so that a check for leaks sees only the student's memory. It has
   its own helpers for texts, as a student's `strlen` or `write` would take the library's place. */

#include "testat_reports.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/uio.h>
#endif

#ifdef __cplusplus
#include <cxxabi.h>
#include <exception>
#include <iostream>
#include <typeinfo>
#define NOTHING "nullptr"
#define ALSO_A_TRUTH ""
#else
#define NOTHING "NULL"
/* C has no other result for a comparison. */
#define ALSO_A_TRUTH "\"_Bool\""
#endif

enum { ROOM = 1 << 22, RESERVE = 1 << 12, DEEPEST = 64, MOST_TYPED_ITEMS = 16 };

typedef struct {
    char bytes[ROOM];
    size_t length;
} Buffer;

/* A container that is still being filled. */
typedef struct {
    int is_map;
    size_t count;
    size_t key_start;
    size_t value_start;
    /* Whether its type is written. Those of a long container's later items are left out. */
    int is_typed;
} Level;

static Buffer value, type, text, report, order;
static Level levels[DEEPEST];
static int depth;
static int is_in_key;
static char secret[100];
static char running[1000];

static size_t length_of(const char *bytes)
{
    size_t length = 0;
    while (bytes[length]) {
        length++;
    }
    return length;
}

static void copy(char *to, const char *from, size_t length)
{
    while (length-- > 0) {
        *to++ = *from++;
    }
}

static int starts_with(const char *bytes, const char *start, size_t length)
{
    size_t at = 0;
    while (at < length && bytes[at] == start[at]) {
        at++;
    }
    return at == length;
}

static int is_same(const char *one, const char *other)
{
    return starts_with(one, other, length_of(other) + 1);
}

static const char *find(const char *bytes, int letter)
{
    while (*bytes && *bytes != letter) {
        bytes++;
    }
    return *bytes ? bytes : NULL;
}

static ssize_t take_input(char *bytes, size_t length)
{
#ifdef _WIN32
    return _read(STDIN_FILENO, bytes, (unsigned)length);
#else
    struct iovec piece = {bytes, length};
    return readv(STDIN_FILENO, &piece, 1);
#endif
}

static ssize_t put_output(char *bytes, size_t length)
{
#ifdef _WIN32
    return _write(STDOUT_FILENO, bytes, (unsigned)length);
#else
    struct iovec piece = {bytes, length};
    return writev(STDOUT_FILENO, &piece, 1);
#endif
}

static void add_bytes(Buffer *buffer, const char *bytes, size_t length)
{
    if (buffer->length + length < ROOM) {
        copy(buffer->bytes + buffer->length, bytes, length);
        buffer->length += length;
    }
    buffer->bytes[buffer->length] = 0;
}

static void add(Buffer *buffer, const char *bytes)
{
    add_bytes(buffer, bytes, length_of(bytes));
}

static void clear(Buffer *buffer)
{
    buffer->length = 0;
    buffer->bytes[0] = 0;
}

/* The length of the UTF-8 character at the start, or 0 if there is none. */
static size_t character_length(const unsigned char *bytes, size_t left)
{
    size_t length = *bytes >= 0xF0 ? 4 : *bytes >= 0xE0 ? 3 : 2;
    if (*bytes < 0xC2 || *bytes > 0xF4 || length > left) {
        return 0;
    }
    for (size_t at = 1; at < length; at++) {
        if ((bytes[at] & 0xC0) != 0x80) {
            return 0;
        }
    }
    int is_too_low = (*bytes == 0xE0 && bytes[1] < 0xA0) || (*bytes == 0xF0 && bytes[1] < 0x90);
    int is_too_high = (*bytes == 0xED && bytes[1] > 0x9F) || (*bytes == 0xF4 && bytes[1] > 0x8F);
    return is_too_low || is_too_high ? 0 : length;
}

/* A byte that is no UTF-8 is taken for Latin-1. */
static void add_quoted_bytes(Buffer *buffer, const char *start, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)start;
    add(buffer, "\"");
    for (size_t at = 0; at < length && buffer->length < ROOM - 2 * RESERVE;) {
        size_t plain = bytes[at] < 0x80 ? bytes[at] >= ' ' && !find("\"\\", bytes[at])
                                        : character_length(bytes + at, length - at);
        char escape[8];
        snprintf(escape, sizeof escape, "\\u%04x", bytes[at]);
        add_bytes(buffer, plain ? start + at : escape, plain ? plain : length_of(escape));
        at += plain ? plain : 1;
    }
    add(buffer, "\"");
}

static void add_quoted(Buffer *buffer, const char *bytes)
{
    if (bytes) {
        add_quoted_bytes(buffer, bytes, length_of(bytes));
    } else {
        add(buffer, "null");
    }
}

/* In `format`, each `$` stands for a text that may be null, and each `@` for JSON. */
static void send_report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    clear(&report);
    add(&report, secret);
    for (; *format; format++) {
        if (*format == '$') {
            add_quoted(&report, va_arg(arguments, const char *));
        } else if (*format == '@') {
            add(&report, va_arg(arguments, const char *));
        } else {
            add_bytes(&report, *format == '\'' ? "\"" : format, 1);
        }
    }
    va_end(arguments);
    add(&report, "\n");
#ifdef __cplusplus
    static std::ios_base::Init streams;
    std::cout.flush();
#endif
    fflush(stdout);
    for (size_t done = 0; done < report.length;) {
        ssize_t count = put_output(report.bytes + done, report.length - done);
        done = count > 0 ? done + (size_t)count : report.length;
    }
}

/* It reads byte by byte, as all that follows is the input of the student's code. */
__attribute__((constructor(101))) static void read_secret(void)
{
    char letter;
    for (size_t at = 0; at + 1 < sizeof secret && take_input(&letter, 1) == 1; at++) {
        if (letter == '\n') {
            break;
        }
        secret[at] = letter;
    }
    testat_entered("");
}

int testat_begin_calls(int count, char **arguments)
{
    send_report("'loaded'");
    int number = 0;
    for (const char *digit = arguments[count - 1]; *digit; digit++) {
        number = 10 * number + (*digit - '0');
    }
    return number;
}

/* Puts the commas before a further value. Returns whether its type is to be written. */
static int begin_value(void)
{
    if (depth == 0) {
        return 1;
    }
    Level *level = &levels[depth - 1];
    if (is_in_key) {
        return 0;
    }
    if (!level->is_map && level->count > 0) {
        add(&value, ",");
        add(&text, ", ");
    }
    int is_typed = level->is_typed && level->count < MOST_TYPED_ITEMS;
    add(&type, is_typed && level->count > 0 ? "," : "");
    level->count++;
    return is_typed;
}

static void end_value(void)
{
    add(&value, depth > 0 && levels[depth - 1].is_map && !is_in_key ? "]" : "");
}

static void begin_type(const char *name, const char *also)
{
    add(&type, "{\"name\":");
    add_quoted(&type, name);
    add(&type, ",\"also\":[");
    add(&type, also);
    add(&type, "]");
}

/* A truth stands in the JSON without quotes. */
static void scalar(const char *kind, const char *name, const char *also, const char *shown, size_t length)
{
    if (begin_value()) {
        begin_type(name, also);
        add(&type, "}");
    }
    add(&value, "{\"");
    add(&value, kind);
    add(&value, "\":");
    if (is_same(kind, "truth")) {
        add(&value, shown);
    } else {
        add_quoted_bytes(&value, shown, length);
    }
    add(&value, "}");
    add_bytes(&text, shown, length);
    end_value();
}

void testat_signed(const char *name, long long number)
{
    char digits[32];
    int length = snprintf(digits, sizeof digits, "%lld", number);
    scalar("number", name, is_same(name, "int") ? ALSO_A_TRUTH : "", digits, (size_t)length);
}

void testat_unsigned(const char *name, unsigned long long number)
{
    char digits[32];
    int length = snprintf(digits, sizeof digits, "%llu", number);
    scalar("number", name, "\"unsigned\"", digits, (size_t)length);
}

/* With the fewest digits that give the same number again. */
void testat_float(const char *name, long double number)
{
    char digits[64];
    int is_single = is_same(name, "float");
    for (int count = is_single ? 6 : 15; count <= 17; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, (double)number);
        if (is_single ? strtof(digits, NULL) == (float)number : strtod(digits, NULL) == (double)number) {
            break;
        }
    }
    if (number != number) {
        copy(digits, "NaN", sizeof "NaN");
    } else if (!find(digits, '.') && !find(digits, 'e') && !find(digits, 'i')) {
        copy(digits + length_of(digits), ".0", sizeof ".0");
    }
    scalar("number", name, "", digits, length_of(digits));
}

void testat_truth(const char *name, int truth)
{
    scalar("truth", name, ALSO_A_TRUTH, truth ? "true" : "false", truth ? 4 : 5);
}

void testat_character(const char *name, char character)
{
    scalar("text", name, "", &character, 1);
}

void testat_bytes(const char *bytes, unsigned long length)
{
    scalar("text", "string", "", bytes, length);
}

void testat_string(const char *name, const char *bytes)
{
    if (bytes) {
        scalar("text", name, "", bytes, length_of(bytes));
    } else {
        testat_null();
    }
}

void testat_null(void)
{
    scalar("nothing", "null", "", NOTHING, length_of(NOTHING));
}

/* Its address differs from run to run. */
void testat_pointer(const char *name, const volatile void *pointer)
{
    if (pointer) {
        scalar("other", name, "", name, length_of(name));
    } else {
        testat_null();
    }
}

static void open_level(const char *kind, const char *name, const char *bracket)
{
    int is_typed = begin_value();
    if (is_typed) {
        begin_type(name, "");
        add(&type, ",\"items\":[");
    }
    add(&value, "{\"");
    add(&value, kind);
    add(&value, "\":[");
    add(&text, bracket);
    if (depth == DEEPEST) {
        abort();
    }
    Level level = {is_same(kind, "map"), 0, 0, 0, is_typed};
    levels[depth++] = level;
}

void testat_open_list(const char *name)
{
    open_level("list", name, "[");
}

void testat_open_set(const char *name)
{
    open_level("set", name, "[");
}

void testat_open_map(const char *name)
{
    open_level("map", name, "{");
}

void testat_close(void)
{
    Level *level = &levels[--depth];
    add(&value, "]}");
    add(&text, level->is_map ? "}" : "]");
    add(&type, level->is_typed ? "]}" : "");
    end_value();
}

void testat_open_key(void)
{
    Level *level = &levels[depth - 1];
    add(&value, level->count > 0 ? ",[" : "[");
    add(&text, level->count > 0 ? ", " : "");
    level->key_start = text.length;
    level->value_start = value.length;
    is_in_key = 1;
}

/* A key is reported as its text. */
void testat_close_key(void)
{
    Level *level = &levels[depth - 1];
    value.length = level->value_start;
    add_quoted_bytes(&value, text.bytes + level->key_start, text.length - level->key_start);
    add(&value, ",");
    add(&text, ": ");
    is_in_key = 0;
}

void testat_key(const char *name)
{
    testat_open_key();
    add(&text, name);
    testat_close_key();
}

int testat_has_room(void)
{
    return value.length < ROOM / 2;
}

void testat_text(const char *shown)
{
    clear(&text);
    add(&text, shown);
}

static void forget_value(void)
{
    clear(&value);
    clear(&type);
    clear(&text);
    depth = 0;
    is_in_key = 0;
}

void testat_returned(int wants_value, int wants_text)
{
    send_report("{'returned':{'value':@,'type':@,'text':$}}", wants_value ? value.bytes : "null",
                wants_value ? type.bytes : "null", wants_text ? text.bytes : NULL);
    forget_value();
}

#ifdef __cplusplus
/* `finish` gets the name as it is written in code. */
template <typename Finish> static void with_readable(const char *linkers_name, Finish finish)
{
    char *readable = abi::__cxa_demangle(linkers_name, nullptr, nullptr, nullptr);
    finish(readable ? readable : linkers_name);
    free(readable);
}

void testat_object(const char *linkers_name)
{
    with_readable(linkers_name, [](const char *name) { scalar("other", name, "", name, length_of(name)); });
}

/* Its own name, and those of all its parents. */
static void add_lineage(const std::type_info *own)
{
    add(&type, type.length > 0 ? "," : "");
    with_readable(own->name(), [](const char *name) { add_quoted(&type, name); });
#ifdef __GLIBCXX__
    if (auto *single = dynamic_cast<const abi::__si_class_type_info *>(own)) {
        add_lineage(single->__base_type);
    } else if (auto *several = dynamic_cast<const abi::__vmi_class_type_info *>(own)) {
        const abi::__base_class_type_info *parents = several->__base_info;
        for (unsigned at = 0; at < several->__base_count; at++) {
            add_lineage(parents[at].__base_type);
        }
    }
#endif
}

void testat_threw(void)
{
    forget_value();
    const std::type_info *own = abi::__cxa_current_exception_type();
    add_lineage(own);
    with_readable(own->name(), [](const char *name) { add(&text, name); });
    const char *message = "";
    try {
        throw;
    } catch (const std::exception &thrown) {
        message = thrown.what();
    } catch (const std::string &thrown) {
        message = thrown.c_str();
    } catch (const char *thrown) {
        message = thrown;
    } catch (...) {
    }
    add(&text, *message ? ": " : "");
    add(&text, message);
    send_report("{'threw':{'types':[@],'error':$}}", type.bytes, text.bytes);
    forget_value();
}
#endif

/* Its first line is the order, and each further one a scope. */
static const char *suite_order(void)
{
    char piece[4096];
    ssize_t count;
    if (order.length == 0) {
        while ((count = take_input(piece, sizeof piece)) > 0) {
            add_bytes(&order, piece, (size_t)count);
        }
        add(&order, "\n");
    }
    return order.bytes;
}

int testat_is_listing(void)
{
    return starts_with(suite_order(), "list", 4);
}

int testat_is_left_out(const char *id)
{
    const char *line = find(suite_order(), '\n') + 1;
    for (const char *end; (end = find(line, '\n')); line = end + 1) {
        size_t length = (size_t)(end - line);
        if (starts_with(id, line, length) && (!id[length] || starts_with(id + length, "::", 2))) {
            return 1;
        }
    }
    return 0;
}

void testat_found(const char *id, const char *owner)
{
    send_report("{'found':{'id':$,'owner':$,'runs':1}}", id, owner);
}

void testat_began(const char *id, const char *run)
{
    snprintf(running, sizeof running, "%s", id);
    send_report("{'began':{'scope':$,'run':$}}", id, run);
}

void testat_passed(const char *id)
{
    send_report("{'passed':{'scope':$}}", id);
}

void testat_skipped(const char *id)
{
    send_report("{'skipped':{'scope':$}}", id);
}

void testat_failed(const char *id, const char *run, const char *message, const char *file, int line)
{
    char place[1000];
    while (file && starts_with(file, "./", 2)) {
        file += 2;
    }
    snprintf(place, sizeof place, "%s:%d", file ? file : "", line);
    clear(&text);
    add(&text, "AssertionError: ");
    add_bytes(&text, message, length_of(message) < RESERVE ? length_of(message) : (size_t)RESERVE);
    send_report("{'failed':{'scope':$,'run':$,'thrown':{'types':['AssertionError'],'error':$,'place':$}}}",
                id, run, text.bytes, file ? place : NULL);
}

void testat_entered(const char *scope)
{
    snprintf(running, sizeof running, "%s", scope);
    send_report("{'entered':{'scope':$}}", scope);
}

void testat_ended(void)
{
    send_report("'ended'");
}

void testat_misfit(const char *error)
{
    send_report("{'failed':{'scope':$,'run':null,'thrown':{'error':$,'is_misfit':true}}}", running, error);
    _exit(1);
}
