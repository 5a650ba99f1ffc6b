/* Takes apart what a call has returned. It follows the student's code, so it includes as little as
   it can. The student's macros are back when those here are used, so these name nothing that does
   not begin with `testat`. */

#include <stddef.h>

#include "testat_reports.h"

/* Optimising the steps would only take time. */
#ifdef __clang__
#define TESTAT_UNOPTIMISED __attribute__((__optnone__, __noinline__))
#else
#define TESTAT_UNOPTIMISED __attribute__((__optimize__("O0"), __noinline__))
#endif
#define TESTAT_CASE TESTAT_UNOPTIMISED static void

#ifndef __cplusplus

/* A step that C would let pass, and then run with nonsense, does not fit the student's code. */
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types-discards-qualifiers"
#endif

#define TESTAT_TRY
#define TESTAT_CATCH
#define TESTAT_HOLD(name, value) __auto_type name = value
#define TESTAT_VALUE(value) \
    _Generic((value), \
        _Bool: testat_truth, char: testat_character, \
        signed char: testat_signed, short: testat_signed, int: testat_signed, \
        long: testat_signed, long long: testat_signed, \
        unsigned char: testat_unsigned, unsigned short: testat_unsigned, unsigned: testat_unsigned, \
        unsigned long: testat_unsigned, unsigned long long: testat_unsigned, \
        float: testat_float, double: testat_float, long double: testat_float, \
        char *: testat_string, const char *: testat_string, \
        default: testat_pointer)(TESTAT_TYPE(value), (value))
#define TESTAT_TYPE(value) \
    _Generic((value), \
        _Bool: "bool", char: "char", signed char: "byte", unsigned char: "byte", \
        short: "short", unsigned short: "short", int: "int", unsigned: "int", \
        long: "long", unsigned long: "long", long long: "long", unsigned long long: "long", \
        float: "float", double: "double", long double: "double", \
        char *: "string", const char *: "string", \
        default: "pointer")
#define TESTAT_TEXT(value)
#define TESTAT_ONLY_TEXT(value) TESTAT_VALUE(value)

#else

#include <type_traits>
#include <typeinfo>
#include <utility>
#ifdef TESTAT_SHOWS
#include <sstream>
#endif

#define TESTAT_TRY try
#define TESTAT_CATCH catch (...) { testat_threw(); }
#define TESTAT_HOLD(name, value) auto &&name = value
#define TESTAT_VALUE(value) testat_values::testat_add(value)

namespace testat_values {

/* Of the overloads that fit a value, the one with the highest rank is taken. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool Holds> using If = typename std::enable_if<Holds>::type;

template <typename T> void testat_add(T &&value);

template <typename T> const char *name_of_whole_number()
{
    return sizeof(T) > sizeof(int) ? "long" : sizeof(T) == sizeof(int) ? "int" : sizeof(T) > 1 ? "short" : "byte";
}

template <typename T> using Bare = typename std::remove_cv<T>::type;

template <typename T> If<std::is_same<Bare<T>, bool>::value> add_as(T &value, Rank<12>)
{
    testat_truth("bool", value);
}

template <typename T> If<std::is_same<Bare<T>, char>::value> add_as(T &value, Rank<12>)
{
    testat_character("char", value);
}

template <typename T> If<std::is_same<Bare<T>, decltype(nullptr)>::value> add_as(T &, Rank<12>)
{
    testat_null();
}

template <typename T> If<std::is_integral<T>::value || std::is_enum<T>::value> add_as(T &value, Rank<11>)
{
    if (std::is_unsigned<T>::value) {
        testat_unsigned(name_of_whole_number<T>(), static_cast<unsigned long long>(value));
    } else {
        testat_signed(name_of_whole_number<T>(), static_cast<long long>(value));
    }
}

template <typename T> If<std::is_floating_point<T>::value> add_as(T &value, Rank<11>)
{
    testat_float(sizeof(T) == sizeof(float) ? "float" : "double", value);
}

template <typename T>
If<!std::is_class<T>::value && std::is_convertible<T &, const char *>::value> add_as(T &value, Rank<10>)
{
    testat_string("string", value);
}

template <typename T> If<std::is_pointer<T>::value> add_as(T &value, Rank<9>)
{
    testat_pointer("pointer", value ? "" : nullptr);
}

/* std::string and std::string_view */
template <typename T>
If<std::is_same<typename T::traits_type::char_type, char>::value && sizeof(typename T::size_type) != 0>
add_as(T &value, Rank<9>)
{
    testat_bytes(value.data(), value.size());
}

/* std::unique_ptr and std::shared_ptr */
template <typename T, typename = typename T::element_type>
auto add_as(T &value, Rank<8>) -> decltype(void(value.get()))
{
    testat_pointer("pointer", value ? "" : nullptr);
}

/* std::optional */
template <typename T> auto add_as(T &value, Rank<7>) -> decltype(void(value.has_value()), void(*value))
{
    if (value.has_value()) {
        testat_add(*value);
    } else {
        testat_null();
    }
}

template <typename T, typename = typename T::mapped_type>
auto add_as(T &value, Rank<6>) -> decltype(void(value.begin()->second))
{
    testat_open_map("map");
    for (auto entry = value.begin(); entry != value.end() && testat_has_room(); ++entry) {
        testat_open_key();
        testat_add(entry->first);
        testat_close_key();
        testat_add(entry->second);
    }
    testat_close();
}

template <typename T> void add_items(T &value)
{
    for (auto &&item : value) {
        if (!testat_has_room()) {
            break;
        }
        testat_add(item);
    }
    testat_close();
}

template <typename T, typename = typename T::key_type>
auto add_as(T &value, Rank<5>) -> decltype(void(value.begin()))
{
    testat_open_set("set");
    add_items(value);
}

template <typename T> auto add_as(T &value, Rank<4>) -> decltype(void(value.begin() != value.end()))
{
    testat_open_list("vector");
    add_items(value);
}

template <typename T> If<std::is_array<T>::value> add_as(T &value, Rank<4>)
{
    testat_open_list("array");
    add_items(value);
}

/* A stack or a queue, in the order in which its items would come out. */
template <typename T> auto next_of(T &value, Rank<1>) -> decltype(value.top())
{
    return value.top();
}

template <typename T> auto next_of(T &value, Rank<0>) -> decltype(value.front())
{
    return value.front();
}

template <typename T, typename = typename T::container_type> void add_as(T &value, Rank<3>)
{
    testat_open_list("queue");
    for (Bare<T> rest = value; !rest.empty() && testat_has_room(); rest.pop()) {
        testat_add(next_of(rest, Rank<1>()));
    }
    testat_close();
}

/* std::pair and std::tuple */
template <size_t At, typename T> If<At == std::tuple_size<Bare<T>>::value> add_parts(T &) {}

template <size_t At, typename T> If<(At < std::tuple_size<Bare<T>>::value)> add_parts(T &value)
{
    using std::get;
    testat_add(get<At>(value));
    add_parts<At + 1>(value);
}

template <typename T, size_t = std::tuple_size<Bare<T>>::value> void add_as(T &value, Rank<2>)
{
    testat_open_list("tuple");
    add_parts<0>(value);
    testat_close();
}

/* What std::vector<bool> has in place of its items. */
template <typename T> auto add_as(T &value, Rank<1>) -> decltype(void(&T::flip), void(&T::operator bool))
{
    testat_truth("bool", value);
}

template <typename T> void add_as(T &, Rank<0>)
{
    testat_object(typeid(T).name());
}

template <typename T> void testat_add(T &&value)
{
    add_as(value, Rank<12>());
}

/* These are for code that is only built, to see whether a function is there. */
template <typename T> T &testat_some()
{
    T *volatile nowhere = nullptr;
    return *nowhere;
}

template <int At, typename Function> struct testat_argument;

template <int At, typename First, typename... Rest>
struct testat_argument<At, void(First, Rest...)> : testat_argument<At - 1, void(Rest...)> {};

template <typename First, typename... Rest> struct testat_argument<0, void(First, Rest...)> {
    static First &&testat_get()
    {
        return static_cast<First &&>(testat_some<typename std::remove_reference<First>::type>());
    }
};

#ifdef TESTAT_SHOWS
/* A class shows as its `operator<<` writes it. */
template <typename T, typename = If<std::is_class<T>::value>>
auto show(T &value, Rank<1>) -> decltype(void(std::declval<std::ostream &>() << value), true)
{
    std::ostringstream out;
    out << value;
    testat_text(out.str().c_str());
    return true;
}

template <typename T, typename = typename T::element_type> bool show(T &, Rank<2>)
{
    return false;
}

template <typename T> bool show(T &, Rank<0>)
{
    return false;
}

template <typename T> bool testat_show(T &value)
{
    return show(value, Rank<2>());
}

#define TESTAT_TEXT(value) testat_values::testat_show(value)
#define TESTAT_ONLY_TEXT(value) if (!TESTAT_TEXT(value)) TESTAT_VALUE(value)
#else
#define TESTAT_TEXT(value)
#endif

} // namespace testat_values

#endif
