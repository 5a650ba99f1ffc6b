//! GoogleTest, Catch2 and Unity.

use super::super::all_for_students;
use super::*;
use crate::classes::run;

const SUITE: &str = "[[suite]]\nsource = 'tests'\nlimits = { time = '300ms' }";

/// `half` is wrong, `thrice` is not defined, and `square` is not even declared.
const FUNCTIONS: &str = "
=== submission/calc.h
int twice(int n);
int half(int n);
int thrice(int n);
void crash(void);
void spin(void);
void leak(void);
=== submission/calc.SOURCE
#include <stdlib.h>
#include \"calc.h\"
int twice(int n) { return 2 * n; }
int half(int n) { return n; }
void crash(void) { *(volatile int *)0 = 1; }
void spin(void) { for (volatile int i = 0;; i = 0) {} }
void leak(void) { void *volatile lost = malloc(4); lost = 0; }
int main(void) { return 3; }";

const GOOGLETEST: &str = r#"
=== exercise/tests/calc_test.cpp
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "../src/calc.h"
TEST(Calc, Twice) { EXPECT_THAT(twice(3), testing::Eq(6)); }
TEST(Calc, Half) { EXPECT_EQ(half(8), 4); }
TEST(Calc, Thrice) { EXPECT_EQ(thrice(1), 3); }
TEST(Calc, Square) { EXPECT_EQ(square(3), 9); }
TEST(Calc, Crash) { crash(); }
TEST(Calc, Spin) { spin(); }
TEST(Calc, DISABLED_Later) { FAIL(); }
TEST(Calc, Dies) { EXPECT_DEATH(crash(), ""); }
class Numbers : public testing::TestWithParam<int> {
protected:
    int squared() { return square(GetParam()); }
};
TEST_P(Numbers, Even) { EXPECT_EQ(twice(GetParam()) % 2, 0); }
TEST_P(Numbers, Small) { EXPECT_LT(twice(GetParam()), 5); }
INSTANTIATE_TEST_SUITE_P(Some, Numbers, testing::Values(1, 2, 3));
struct Lost : testing::Test { Missing member; };
TEST_F(Lost, Member) {}"#;

const CATCH: &str = r#"
=== exercise/tests/main.cpp
#define CATCH_CONFIG_MAIN
#include HEADER
=== exercise/tests/calc_test.cpp
#include HEADER
#include "calc.h"
TEST_CASE("twice, of course", "[easy]") { SECTION("one") { REQUIRE(twice(1) == 2); } SECTION("two") { CHECK(twice(2) == 4); } }
TEST_CASE("half") { CHECK(half(8) == 4); }
TEST_CASE("square") { CHECK(square(3) == 9); }
TEST_CASE("crash") { crash(); }
TEST_CASE("later", "[.]") { FAIL(); }
SCENARIO("Calc::spin") { spin(); }
TEST_CASE("last") { CHECK(twice(0) == 0); }"#;

const OUTCOMES_OF_CATCH: &str = "twice, of course: passed
    half: wrong-output | CHECK( half(8) == 4 ), which is 8 == 4
    square: compile-error | 'square' is not defined
    crash: runtime-error
    Scenario: Calc.spin: timeout
    last: passed";

const UNITY: &str = r#"
=== exercise/tests/test_a.c
#include "unity.h"
#include "calc.h"
static int base;
void setUp(void) { base = 3; }
void tearDown(void) {}
void test_twice(void) { TEST_ASSERT_EQUAL_INT(6, twice(base)); }
void test_half(void) { TEST_ASSERT_EQUAL_INT(4, half(8)); }
void test_crash(void) { crash(); }
void test_later(void) { TEST_IGNORE(); }
void test_thrice(void) { TEST_ASSERT_EQUAL_INT(3, thrice(1)); }
MAIN int main(void) { UNITY_BEGIN(); RUN_TEST(test_twice); RUN_TEST(test_half); RUN_TEST(test_crash); RUN_TEST(test_later); RUN_TEST(test_thrice); return UNITY_END(); }
=== exercise/tests/test_b.c
#include "unity.h"
#include "calc.h"
static int base;
void setUp(void) { base = 5; }
void tearDown(void) {}
void test_twice(void) { TEST_ASSERT_EQUAL_INT(10, twice(base)); }
MAIN int main(void) { UNITY_BEGIN(); RUN_TEST(test_twice); return UNITY_END(); }"#;

fn functions_in(ending: &str) -> String {
    FUNCTIONS.replace("SOURCE", ending)
}

fn add_unity(desk: &Desk) {
    for name in [
        "src/unity.c",
        "src/unity.h",
        "src/unity_internals.h",
        "examples/unity_config.h",
    ] {
        let bytes = std::fs::read(tool_folder("TESTAT_UNITY").join(name)).unwrap();
        desk.write(&format!("exercise/tests/framework/{name}"), bytes);
    }
}

#[test]
#[ignore = "needs GoogleTest"]
fn googletest_fails_only_the_tests_that_meet_a_mistake() {
    let desk = desk_with(SUITE, &(GOOGLETEST.to_owned() + &functions_in("cpp")));
    assert_outcomes(
        &checked(&desk),
        "Calc.Twice: passed
        Calc.Half: wrong-output | values: half(8), which is 8 and 4
        Calc.Thrice: compile-error | needs the function thrice(int)
        Calc.Square: compile-error | 'square' is not defined
        Calc.Crash: runtime-error
        Calc.Spin: timeout
        Calc.Dies: passed
        Numbers.Even: passed
        Numbers.Small: wrong-output | [3]
        Lost.Member: compile-error | Missing",
    );
}

#[test]
#[ignore = "needs GoogleTest"]
fn googletests_precompiled_header_changes_no_result() {
    let desk = Desk::with_exercise("[[suite]]\nsource = 'half_test.cpp'");
    let tests = "#include <gtest/gtest.h>\n#include \"half.h\"\nTEST(Half, Even) { EXPECT_EQ(half(8), 4); }";
    desk.write("exercise/half_test.cpp", tests);
    // The first three have the header made, and the others use it.
    let bodies = ["n / 2", "n >> 1", "n - 4", "4", "n", "n +"];
    for (number, body) in bodies.iter().enumerate() {
        let header = format!("inline int half(int n) {{ return {body}; }}");
        desk.write(&format!("class/s{number}/half.h"), header);
    }
    let graded = crate::fast_path::assert_same_as_fresh(&desk, "exercise", None);
    let submissions = graded.as_array().unwrap().iter();
    let passed = submissions.map(|it| it["cases"][0]["verdict"] == "passed");
    assert_eq!(
        Vec::from_iter(passed),
        [true, true, true, true, false, false]
    );
}

#[test]
#[ignore = "needs GoogleTest"]
fn headers_may_have_another_letter_case_and_a_main() {
    let files = "
=== exercise/tests/a_test.cpp
#include <gtest/gtest.h>
#include \"list.hpp\"
TEST(A, One) { EXPECT_EQ(twice(1), 2); }
=== exercise/tests/b_test.cpp
#include <gtest/gtest.h>
#include \"list.hpp\"
TEST(B, Two) { EXPECT_EQ(twice(2), 4); }
=== submission/List.hpp
#include \"node.hpp\"
template <class T> T twice(T n) { return FACTOR * n; }
int main() { return twice(0); }
=== submission/Node.hpp
#define FACTOR 2";
    assert_outcomes(
        &checked(&desk_with(SUITE, files)),
        "A.One: passed\nB.Two: passed",
    );
}

#[test]
#[ignore = "needs GoogleTest"]
fn a_file_that_is_only_there_for_its_main_does_not_clash_with_the_tests() {
    let files = "
=== exercise/tests/a_test.cpp
#include <gtest/gtest.h>
#include \"calc.h\"
TEST(A, One) { EXPECT_EQ(twice(1), 2); }
=== submission/calc.h
int twice(int n) { return 2 * n; }
=== submission/main.cpp
#include \"calc.h\"
int main() { return twice(0); }";
    let exercise = format!("{SUITE}\n[[case]]\nname = 'runs'\nstdout = ''");
    assert_outcomes(
        &checked(&desk_with(&exercise, files)),
        "runs: passed\nA.One: passed",
    );
}

#[test]
#[ignore = "needs GoogleTest"]
fn googletest_tests_code_in_c_and_checks_each_tests_memory() {
    let tests = r#"
=== exercise/tests/calc_test.cpp
#include <gtest/gtest.h>
extern "C" {
#include "calc.h"
}
TEST(Calc, Leak) { leak(); }
TEST(Calc, Twice) { EXPECT_EQ(twice(3), 6); }
int main(int count, char **arguments) { testing::InitGoogleTest(&count, arguments); return RUN_ALL_TESTS(); }"#;
    let desk = desk_with(
        &format!("{SUITE}\nmemory-check = true"),
        &(tests.to_owned() + &functions_in("c")),
    );
    assert_outcomes(
        &checked(&desk),
        "Calc.Leak: runtime-error | calc.c:7: memory leak\nCalc.Twice: passed",
    );
}

#[test]
#[ignore = "needs GoogleTest"]
fn a_suite_without_a_header_is_graded_and_keeps_its_hidden_tests_secret() {
    let files = "
=== exercise/tests/calc_test.cpp
#include <gtest/gtest.h>
int twice(int);
// 4711 is the trick.
const int expected[] = {4711, 9422};
static int model(int n) { return n + 4711; }
TEST(Calc, Shown) { int expected = 6; EXPECT_EQ(twice(3), expected); }
TEST(Calc, Secret) { EXPECT_EQ(twice(expected[0]), model(expected[0])); }
=== exercise/solution/calc.cpp
int twice(int n) { return 2 * n; }
=== submission/calc.cpp
int twice(int n) { return 6; }";
    let toml =
        format!("reference = 'solution'\n{SUITE}\n[[case]]\nname = 'Calc.Secret'\nhidden = true");
    let desk = desk_with(&toml, files);
    assert_outcomes(
        &checked(&desk),
        "Calc.Secret: wrong-output\nCalc.Shown: passed",
    );
    let shown = all_for_students(&desk, "submission", &["text", "json"]);
    assert!(
        shown.contains("twice(3)") && !shown.contains("4711"),
        "{shown}"
    );
    run(&desk, "check bundle submission").success();
}

#[test]
#[ignore = "needs Catch2 in version 2"]
fn catch_2_is_one_header() {
    let desk = desk_with(
        SUITE,
        &(CATCH.replace("HEADER", "\"catch.hpp\"") + &functions_in("cpp")),
    );
    assert_outcomes(&checked(&desk), OUTCOMES_OF_CATCH);
}

#[test]
#[ignore = "needs Catch2 in version 2"]
fn an_early_catch_2_leaves_tests_out_too() {
    // Up to 2.9 or so, it is a test's tag that hides it.
    let header = std::fs::read_to_string("/usr/include/catch2/catch.hpp").unwrap();
    let early = header.replace(
        "if (!test.isHidden())",
        "if (!std::count(test.lcaseTags.begin(), test.lcaseTags.end(), \".\"))",
    );
    assert!(early != header);
    let desk = desk_with(
        SUITE,
        &(CATCH.replace("HEADER", "\"catch.hpp\"") + &functions_in("cpp")),
    );
    desk.write("exercise/tests/catch.hpp", early);
    assert_outcomes(&checked(&desk), OUTCOMES_OF_CATCH);
}

#[test]
#[ignore = "needs Catch2 in version 3 below TESTAT_CATCH_3, and the gcc that TESTAT_NEW_GCC names"]
fn catch_3_is_a_library() {
    let files = CATCH.replace("HEADER", "<catch2/catch_test_macros.hpp>") + &functions_in("cpp");
    // The sandbox would hide a library that is not installed with the system or the compiler.
    let home = tool_folder("TESTAT_CATCH_3");
    let flags = format!(
        "flags = ['-I{0}/include', '-L{0}/lib', '-Wl,-rpath,{0}/lib']",
        home.display()
    );
    let desk = desk_with(&format!("[language.cpp]\n{flags}\n{SUITE}"), &files);
    let path = std::env::join_paths([tool_folder("TESTAT_NEW_GCC"), "/usr/bin".into()]).unwrap();
    let mut command = desk.testat();
    command
        .env("PATH", path)
        .args(["check", "exercise", "submission", "--sandbox", "none"]);
    assert_outcomes(&Graded::even_if_faulty(&mut command), OUTCOMES_OF_CATCH);
}

#[test]
#[ignore = "needs Unity's sources, in the folder that TESTAT_UNITY names"]
fn unity_runs_each_file_with_its_own_set_up_with_or_without_a_main() {
    for main in ["", "//"] {
        let desk = desk_with(SUITE, &(UNITY.replace("MAIN", main) + &functions_in("c")));
        add_unity(&desk);
        assert_outcomes(
            &checked(&desk),
            "test_a_test_twice: passed
            test_half: wrong-output | Expected 4 Was 8
            test_crash: runtime-error
            test_thrice: compile-error | needs the function thrice
            test_b_test_twice: passed",
        );
    }
}

#[test]
fn a_framework_that_is_missing_costs_no_points_and_doctor_says_what_to_do() {
    let desk = desk_with(SUITE, &(UNITY.replace("MAIN", "") + &functions_in("c")));
    checked(&desk).assert_all(
        "internal-error",
        "add unity.c, unity.h and unity_internals.h",
    );
    run(&desk, "doctor exercise")
        .failure()
        .stdout(predicates::str::contains("add unity.c"));
}

#[test]
#[ignore = "needs Catch2"]
fn tests_get_the_headers_and_the_plain_build_that_they_have_at_home() {
    let files = r#"
=== exercise/tests/tests.cpp
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#include "box.h"
TEST_CASE("file") { std::ofstream out("a.txt"); CHECK(out.good()); }
TEST_CASE("destructor") { Box box; box.~Box(); CHECK(box.size == 0); }
=== submission/box.h
struct Box { int size = 1; ~Box(); };
=== submission/box.cpp
#include "../include/box.h"
Box::~Box() { size = 0; }"#;
    assert_outcomes(
        &checked(&desk_with(SUITE, files)),
        "file: passed\ndestructor: passed",
    );
}

#[test]
#[ignore = "needs GoogleTest"]
fn tests_in_cpp_reach_code_in_c_without_saying_that_it_is_c() {
    let tests = r#"
=== exercise/tests/calc_test.cpp
#include <gtest/gtest.h>
#include "calc.h"
TEST(Calc, Twice) { EXPECT_EQ(twice(3), 6); }
TEST(Calc, Thrice) { EXPECT_EQ(thrice(1), 3); }"#;
    let desk = desk_with(
        &format!("[language.c]\n{SUITE}"),
        &(tests.to_owned() + &functions_in("c")),
    );
    assert_outcomes(
        &checked(&desk),
        "Calc.Twice: passed\nCalc.Thrice: compile-error | the function thrice,",
    );
}

#[test]
#[ignore = "needs Unity"]
fn unitys_tests_may_be_in_cpp() {
    let tests = UNITY
        .replace("MAIN ", "")
        .replace("test_a.c", "test_a.cpp")
        .replace("test_b.c", "test_b.cpp");
    let desk = desk_with(SUITE, &(tests + &functions_in("cpp")));
    add_unity(&desk);
    let verdicts = "passed wrong-output runtime-error compile-error passed";
    assert_eq!(checked(&desk).verdicts().join(" "), verdicts);
}

#[test]
#[ignore = "needs GoogleTest"]
fn tests_get_each_file_that_they_include() {
    let files = r#"
=== exercise/tests/a_test.cpp
#include <gtest/gtest.h>
#include "../main.cpp"
#include "../limits_of_mine.h"
TEST(A, One) { EXPECT_EQ(twice(MOST), 6); }
=== submission/calc.h
int twice(int n);
=== submission/calc.cpp
int twice(int n) { return 2 * n; }
=== submission/limits_of_mine.h
#define MOST 3
=== submission/main.cpp
#include "calc.h""#;
    assert_outcomes(&checked(&desk_with(SUITE, files)), "A.One: passed");
}

#[test]
#[ignore = "needs Unity, GoogleTest and Catch2"]
fn each_framework_notices_that_it_compares_a_text_that_was_freed() {
    let student = r#"
=== submission/text.c
#include <stdlib.h>
#include <string.h>
char *freed(void) { char *text = strdup("                    hi"); free(text); return text + 20; }"#;
    let unity = r#"
=== exercise/tests/test_text.c
#include "unity.h"
char *freed(void);
void setUp(void) {}
void tearDown(void) {}
void test_text(void) { TEST_ASSERT_EQUAL_STRING("hi", freed()); }"#;
    let googletest = r#"
=== exercise/tests/test_text.cpp
#include <gtest/gtest.h>
extern "C" char *freed();
TEST(Text, Freed) { EXPECT_STREQ(freed(), "hi"); }"#;
    let catch = r#"
=== exercise/tests/test_text.cpp
#include <catch2/catch.hpp>
extern "C" char *freed();
TEST_CASE("text") { REQUIRE_THAT(freed(), Catch::Equals("hi")); }"#;
    for tests in [unity, googletest, catch] {
        let toml = "[language.c]\n[[suite]]\nsource = 'tests'\nmemory-check = true";
        let desk = desk_with(toml, &format!("{tests}{student}"));
        if tests == unity {
            add_unity(&desk);
        }
        checked(&desk).assert_all("runtime-error", "use after free");
    }
}
