//! Tutors' checkers and interactive judges.

use super::{assert_holds, mistakes};
use crate::support::{Desk, Graded};

/// Accepts any proper divisor of the input.
const DIVISOR: &str = "import sys
number, divisor = int(open(sys.argv[1]).read()), int(input())
if 1 < divisor < number and number % divisor == 0:
    sys.exit(42)
open(sys.argv[3] + 'teammessage.txt', 'w').write(f'{divisor} does not divide {number}')
open(sys.argv[3] + 'judgemessage.txt', 'w').write('one answer is ' + open(sys.argv[2]).read())
sys.exit(43)
";

/// Holds a number from 1 to 100, and allows seven guesses.
const HIGHER_LOWER: &str = "import sys
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    guess = int(input())
    print('yes' if guess == secret else 'higher' if guess < secret else 'lower', flush=True)
    if guess == secret:
        sys.exit(42)
sys.exit(43)
";

const BISECTS: &str = "low, high = 1, 100
while (answer := input(f'{(low + high) // 2}\\n')) != 'yes':
    low, high = ((low + high) // 2 + 1, high) if answer == 'higher' else (low, (low + high) // 2 - 1)
";

fn desk(keys: &str, checker: &str, program: &str) -> Desk {
    let desk = Desk::with_exercise(&format!(
        "limits = {{ time = '500ms' }}\n[checker]\nsource = 'check.py'\n{keys}\n[[case]]\nname = 'one'\npoints = 4\nstdin = '91'\nstdout = '7'"
    ));
    desk.write("exercise/check.py", checker)
        .write("submission/main.py", program);
    desk
}

fn interact(judge: &str, program: &str) -> Graded {
    desk("interactive = true", judge, program).check()
}

fn check_faulty(desk: &Desk) -> Graded {
    Graded::even_if_faulty(desk.testat().args(["check", "exercise", "submission"]))
}

#[test]
fn a_checker_accepts_any_right_answer() {
    desk("", DIVISOR, "print(13)").check().assert_passed();
    desk("", DIVISOR, "print(13)\nexit(1)")
        .check()
        .assert_all("runtime-error", "exit code 1");
}

#[test]
fn the_student_reads_the_team_message_and_only_the_tutor_the_judge_message() {
    let desk = desk("", DIVISOR, "print(5)");
    let graded = desk.check();
    graded.assert_all("wrong-output", "5 does not divide 91");
    assert!(!graded.results.to_string().contains("one answer"));
    desk.write("class/a.py", "print(5)");
    assert_holds(
        &desk.grade("exercise", "class", "out", &[]).to_string(),
        &["one answer is 7"],
    );
}

#[test]
fn a_checker_that_fails_is_an_internal_error_and_never_a_pass() {
    for (checker, words) in [
        ("1 / 0", "ZeroDivisionError"),
        ("pass", "exit code 0, and not with 42 or 43"),
        ("while True: pass", "went over its limit"),
        ("def", "does not compile"),
        (
            "open('feedback/score.txt', 'w').write('nan')\nexit(42)",
            "not a number from 0 to 4",
        ),
    ] {
        let graded = check_faulty(&desk("limits = { time = '500ms' }", checker, "print(7)"));
        graded.assert_all("internal-error", words);
        assert_eq!(
            (graded.code, graded.submission()["points"].is_null()),
            (3, true)
        );
    }
}

#[test]
fn a_checker_may_give_part_of_the_points() {
    for (file, score) in [("score.txt", "1"), ("score_multiplier.txt", "0.25")] {
        let checker =
            "import sys\nopen(sys.argv[3] + sys.argv[4], 'w').write(sys.argv[5])\nsys.exit(42)";
        let graded = desk(
            &format!("args = ['{file}', '{score}']"),
            checker,
            "print(7)",
        )
        .check();
        assert_eq!(
            graded.assert_all("wrong-output", "25 %").submission()["points"],
            1
        );
    }
}

#[test]
fn a_score_is_exact_and_a_group_scales_it() {
    let checker = "open('feedback/score.txt', 'w').write('7')\nexit(42)";
    let desk = desk("", checker, "print(7)");
    let toml = desk
        .read("exercise/exercise.toml")
        .replace("points = 4", "points = 15");
    for (group, earned) in [("", 7), ("[[group]]\nname = 'one'\npoints = 30", 14)] {
        desk.write("exercise/exercise.toml", format!("{toml}\n{group}"));
        assert_eq!(desk.check().submission()["points"], earned);
    }
}

#[test]
fn checkers_in_other_languages_decide_pairs_and_single_cases() {
    let desk = Desk::with_exercise(
        "pairs = 'data'\nchecker.source = 'check.c'
[[case]]\nname = 'java'\nchecker.source = 'Check.java'
[[case]]\nname = 'shell'\nchecker = { source = 'check.sh', run = ['sh', '{main}'] }
[[case]]\nname = 'plain'\nchecker = false\nstdout = 'no'",
    );
    desk.write("exercise/check.c", "#include <stdio.h>\nint main(void) { return getchar() == 'y' ? 42 : 43; }")
        .write("exercise/Check.java", "class Check { public static void main(String[] a) throws Exception { System.exit(System.in.read() == 'y' ? 42 : 43); } }")
        .write("exercise/check.sh", "read -r word; [ \"$word\" = yes ] && exit 42; exit 43")
        .write("exercise/data/secret/1.in", "")
        .write("exercise/data/secret/1.ans", "anything")
        .write("submission/main.py", "print('yes')");
    assert_eq!(
        desk.check().verdicts(),
        ["passed", "passed", "wrong-output", "passed"]
    );
}

#[test]
#[ignore = "needs a Linux sandbox level"]
fn a_checker_is_sandboxed_and_its_links_are_not_followed() {
    let desk = desk("", "", "print(7)");
    let canary = desk.write("canary.txt", "tweet").path("canary.txt");
    let checker = format!(
        "import os\ntry: os.symlink({canary:?}, 'feedback/teammessage.txt')\nexcept OSError: pass\ntry: open({canary:?})\nexcept OSError: exit(43)\nexit(42)"
    );
    let graded = desk.write("exercise/check.py", checker).check();
    assert!(
        !graded
            .assert_all("wrong-output", "")
            .results
            .to_string()
            .contains("tweet")
    );
}

#[test]
fn an_interactive_judge_talks_to_the_program() {
    interact(HIGHER_LOWER, BISECTS).assert_passed();
    interact(HIGHER_LOWER, &format!("{BISECTS}exit(1)")).assert_all("runtime-error", "exit code 1");
}

#[test]
fn a_rejection_outranks_the_crash_or_timeout_that_follows_it() {
    interact(HIGHER_LOWER, "while True: input('1\\n')").assert_all("wrong-output", "wrong");
    interact(
        HIGHER_LOWER,
        "print('1\\n' * 7, end='', flush=True)\nwhile True: pass",
    )
    .assert_all("wrong-output", "wrong");
}

#[test]
fn a_program_that_breaks_down_first_is_not_saved_by_the_judges_crash() {
    interact(HIGHER_LOWER, "input('1\\n')\n1 / 0").assert_all("runtime-error", "ZeroDivisionError");
    interact(HIGHER_LOWER, "while True: pass").assert_all("timeout", "still computing");
}

#[test]
fn a_program_that_never_reads_gets_a_verdict() {
    let talkative =
        "import sys\nfor line in sys.stdin:\n    print('no' * 100000, flush=True)\nsys.exit(43)";
    interact(talkative, "for guess in range(20): print(guess)").assert_all("wrong-output", "wrong");
}

#[test]
fn two_that_wait_for_each_other_are_stopped() {
    interact(HIGHER_LOWER, "input()").assert_all("timeout", "while the judge waits");
}

#[test]
fn mistakes_in_a_checker_are_reported_together() {
    let toml = "checker.source = 'gone.py'\n[[case]]\nname = 'a'\nchecker.source = 'exercise.toml'\n[[case]]\nname = 'b'\nchecker = true\nstdout = ''";
    assert_holds(
        &mistakes(toml),
        &[
            "gone.py: there is no such file",
            "no known language",
            "or false",
        ],
    );
}

#[test]
fn a_java_checker_may_be_in_a_package_and_beside_another_program() {
    let desk = Desk::with_exercise(
        "checker.source = ['Judge.java', 'Rules.java']\n[[case]]\nname = 'any'",
    );
    let judge = "package tasks.one;\npublic class Judge { public static void main(String[] files) { System.exit(Rules.code()); } }";
    let rules = "package tasks.one;\nclass Rules { static int code() { return new java.util.Scanner(System.in).nextInt(); }\npublic static void main(String[] a) { } }";
    desk.write("exercise/Judge.java", judge)
        .write("exercise/Rules.java", rules);
    desk.write("submission/main.py", "print(42)")
        .check()
        .assert_passed();
    assert_eq!(
        desk.write("submission/main.py", "print(43)")
            .check()
            .verdicts(),
        ["wrong-output"]
    );
}

#[test]
fn a_checkers_random_numbers_do_not_follow_the_seed() {
    let checker = "import os, random, sys
assert 'TESTAT_SEED' not in os.environ
open(sys.argv[3] + 'teammessage.txt', 'w').write(str(random.random()))
sys.exit(43)";
    let desk = desk("", checker, "");
    assert_ne!(desk.check().message(), desk.check().message());
}

#[test]
fn a_checker_gets_the_headers_beside_it() {
    let desk = Desk::with_exercise("checker.source = 'judge/check.c'\n[[case]]\nname = 'any'");
    desk.write(
        "exercise/judge/check.c",
        "#include \"lib/codes.h\"\nint main(void) { return YES; }",
    )
    .write("exercise/judge/lib/codes.h", "#include \"yes.h\"")
    .write("exercise/judge/lib/yes.h", "#define YES 42")
    .write("submission/main.py", "");
    desk.check().assert_passed();
}

#[test]
fn a_checker_may_ask_for_a_second_pass_and_keep_a_file_for_it() {
    let checker = "import pathlib, sys
feedback, task = pathlib.Path(sys.argv[3]), open(sys.argv[1]).read()
if sys.argv[4:]:
    print(task, flush=True)
answer = input()
if task == 'first':
    (feedback / 'kept').write_text(answer)
    (feedback / 'nextpass.in').write_text('second')
    sys.exit(42)
sys.exit(42 if (feedback / 'kept').read_text() + answer == 'firstsecond' else 43)";
    let desk = Desk::with_exercise(
        "case = [
            { name = 'plain', stdin = 'first', checker.source = 'check.py' },
            { name = 'talking', stdin = 'first', checker = { source = 'check.py', interactive = true, args = 'talk' } },
        ]",
    );
    desk.write("exercise/check.py", checker);
    desk.write("submission/main.py", "print(input())")
        .check()
        .assert_passed();
    let graded = desk.write("submission/main.py", "print('first')").check();
    assert_eq!(graded.verdicts(), ["wrong-output"; 2]);
}
