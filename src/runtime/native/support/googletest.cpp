// Tells testat what GoogleTest does.

#include <gtest/gtest.h>
#ifdef TESTAT_HAS_MOCKS
#include <gmock/gmock.h>
#endif

#include <cstdlib>
#include <cstring>
#include <string>
#include <unistd.h>

#include "testat_reports.h"

namespace {

// `Prefix/Suite` has parameters, and `Suite/0` and `Prefix/Suite/0` have a type.
std::string plain_suite(std::string name)
{
    size_t last = name.rfind('/');
    if (last != std::string::npos && name.find_first_not_of("0123456789", last + 1) == std::string::npos) {
        name.erase(last);
    }
    return name.substr(name.rfind('/') + 1);
}

std::string suite_of(const testing::TestInfo &test)
{
    std::string name = test.test_case_name();
    // A type may have a name in place of its number.
    return test.type_param() ? plain_suite(name.substr(0, name.rfind('/'))) : plain_suite(name);
}

std::string id_of(const testing::TestInfo &test)
{
    std::string name = test.name();
    return suite_of(test) + "::" + name.substr(0, name.find('/'));
}

const char *run_of(const testing::TestInfo &test)
{
    return test.value_param() ? test.value_param() : test.type_param();
}

// GoogleTest adds these to complain of a test that has no parameters.
bool is_courses(const testing::TestInfo &test)
{
    return test.should_run() && suite_of(test) != "GoogleTestVerification";
}

// GoogleTest puts each of two values on a line of its own, and testat shows one line.
std::string message_of(const testing::TestPartResult &result)
{
    const char *joints[][2] = {
        {"\n    Which is: ", ", which is "}, {"values:\n  ", "values: "}, {"\n  Actual: ", ", which is "}, {"\n  ", " and "}, {"\n", "; "},
    };
    std::string message = result.summary();
    message.erase(message.find_last_not_of('\n') + 1);
    for (const auto &joint : joints) {
        for (size_t at = 0; (at = message.find(joint[0], at)) != std::string::npos; at += strlen(joint[1])) {
            message.replace(at, strlen(joint[0]), joint[1]);
        }
    }
    return message;
}

class Reporter : public testing::EmptyTestEventListener {
    void OnTestProgramStart(const testing::UnitTest &all) override
    {
        for (int number = 0; number < all.total_test_case_count(); number++) {
            const testing::TestCase &suite = *all.GetTestCase(number);
            for (int index = 0; index < suite.total_test_count(); index++) {
                const testing::TestInfo &test = *suite.GetTestInfo(index);
                if (is_courses(test)) {
                    testat_found(id_of(test).c_str(), suite_of(test).c_str());
                }
            }
        }
        if (testat_is_listing()) {
            testat_ended();
            _exit(0);
        }
    }

    void OnTestCaseStart(const testing::TestCase &suite) override
    {
        scope = suite_of(*suite.GetTestInfo(0));
        testat_entered(scope.c_str());
    }

    void OnTestStart(const testing::TestInfo &test) override
    {
        running = &test;
        has_reported = false;
        if (is_courses(test)) {
            testat_began(id_of(test).c_str(), run_of(test));
        }
    }

    // It is reported at once, as a test that has failed often goes on to crash.
    void OnTestPartResult(const testing::TestPartResult &result) override
    {
        if (!result.failed() || (running && (has_reported || !is_courses(*running)))) {
            return;
        }
        has_reported = true;
        testat_failed(running ? id_of(*running).c_str() : scope.c_str(), running ? run_of(*running) : nullptr,
                      message_of(result).c_str(), result.file_name(), result.line_number());
    }

    void OnTestEnd(const testing::TestInfo &test) override
    {
        if (is_courses(test) && test.result()->Passed()) {
            testat_passed(id_of(test).c_str());
        } else if (is_courses(test) && !test.result()->Failed()) {
            testat_skipped(id_of(test).c_str());
        }
        running = nullptr;
        testat_entered(scope.c_str());
    }

    void OnTestCaseEnd(const testing::TestCase &) override
    {
        scope.clear();
        testat_entered("");
    }

    void OnTestProgramEnd(const testing::UnitTest &) override
    {
        testat_ended();
    }

    std::string scope;
    const testing::TestInfo *running = nullptr;
    bool has_reported = false;
};

struct Installer {
    Installer()
    {
        testing::UnitTest::GetInstance()->listeners().Append(new Reporter);
    }
} installer;

} // namespace

#ifdef __linux__
// GoogleTest captures output in a file in /tmp, where the sandbox lets nothing write. The new path has to be just as long.
extern "C" int testat_make_file(char *pattern) __asm__("mkstemp");
extern "C" int testat_make_file(char *pattern)
{
    if (strncmp(pattern, "/tmp/", 5) == 0) {
        memcpy(pattern, "././/", 5);
    }
    return mkstemps(pattern, 0);
}

extern "C" int testat_make_large_file(char *pattern) __asm__("mkstemp64");
extern "C" int testat_make_large_file(char *pattern)
{
    return testat_make_file(pattern);
}
#endif

// A `main` of the course's takes its place.
__attribute__((weak)) int main(int count, char **arguments)
{
#ifdef TESTAT_HAS_MOCKS
    testing::InitGoogleMock(&count, arguments);
#else
    testing::InitGoogleTest(&count, arguments);
#endif
    return RUN_ALL_TESTS();
}
