//! The diagnoses that need a real run or compiler. Each has a program that gets it, and a near miss.

use lazy_regex::regex_captures;

use super::checked;
use crate::support::{Desk, check_one, java, named};

const SUM: &str = "[[case]]\nname = 'sum'\nstdin = \"3\\n4\\n\"\nstdout = '7'";

/// The body of a Java `main` that has a Scanner `in`, or of C's after `c:`, or else a whole file with its name in front.
fn file(program: &str) -> (&str, String) {
    match program
        .split_once("> ")
        .filter(|(name, _)| !name.contains(' '))
    {
        Some((name, source)) => (name, source.to_owned()),
        None if program.starts_with("c:") => (
            "m.c",
            format!(
                "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n{}\nreturn 0; }}\n",
                &program[2..]
            ),
        ),
        None => (
            "Main.java",
            java(&format!("Scanner in = new Scanner(System.in);\n{program}")),
        ),
    }
}

/// `NAME: LINE, FIRING, QUIET;` tests the diagnosis that NAME spells, and its line unless that is 0.
/// All programs are graded as one class.
macro_rules! diagnoses {
    ($exercise:expr; $($kind:ident: $line:literal, $firing:expr, $quiet:expr;)*) => {
        static GRADED: std::sync::LazyLock<Desk> = std::sync::LazyLock::new(|| {
            let desk = Desk::with_exercise(&$exercise);
            for (id, program) in [$((concat!(stringify!($kind), "-firing"), $firing), (concat!(stringify!($kind), "-quiet"), $quiet)),*] {
                let (name, source) = file(program);
                desk.write(&format!("class/{id}/{name}"), source);
            }
            desk.grade("exercise", "class", "out", &["--explain"]);
            desk
        });
        $(mod $kind {
            use crate::feedback::diagnoses::{diagnosis, shown_line};

            #[test]
            fn is_diagnosed() {
                let id = concat!(stringify!($kind), "-firing");
                assert_eq!(diagnosis(&super::GRADED, id), stringify!($kind));
                assert_eq!(shown_line(&super::GRADED, id), $line);
            }

            #[test]
            fn is_not_diagnosed_for_a_near_miss() {
                assert_ne!(diagnosis(&super::GRADED, concat!(stringify!($kind), "-quiet")), stringify!($kind));
            }
        })*
    };
}

fn diagnosis(desk: &Desk, id: &str) -> String {
    let results = desk.read_json("out/results.json");
    let case = &named(&results["submissions"], "id", id)["cases"][0];
    assert_ne!(case["verdict"], "passed", "{id} has to fail");
    case["evidence"]["diagnosis"]["kind"]
        .as_str()
        .unwrap_or("none")
        .replace('-', "_")
}

/// The line of code that the student's feedback points to, or 0.
fn shown_line(desk: &Desk, id: &str) -> usize {
    let output = desk
        .testat()
        .args(["export", "out", "--to", "junit", "--out", "-"])
        .output()
        .unwrap();
    let xml = String::from_utf8(output.stdout).unwrap();
    let own = xml
        .split("<testsuite ")
        .find(|suite| suite.contains(&format!("\"{id}\"")))
        .unwrap();
    regex_captures!(r"(?m)^  \S+\.[a-z]+:(\d+)$", own).map_or(0, |(_, line)| line.parse().unwrap())
}

const TWO_SCANNERS: &str = "System.out.println(in.nextInt() + new Scanner(System.in).nextInt());";

diagnoses! {
    format!("{SUM}\nfiles = {{ 'in.txt' = '7' }}\nlimits.time = '1s'");
    no_output: 0, "in.nextInt();", "System.out.println(0);";
    wrong_stream: 0, "System.err.println(7);", "System.err.println(12);";
    several_scanners: 5, TWO_SCANNERS, "new Scanner(System.in); System.out.println(in.nextInt() * in.nextInt());";
    closed_scanner: 5, "int a = in.nextInt(); in.close(); System.out.println(a + new Scanner(System.in).nextInt());", "in.next(); in.next(); in.next(); in.close();";
    read_past_end: 5, "while (true) in.nextInt();", "new ArrayList<String>().iterator().next();";
    leftover_line_break: 5, "in.nextInt(); Integer.parseInt(in.nextLine());", "Integer.parseInt(in.nextLine().substring(1));";
    not_a_number: 5, "Integer.parseInt(in.next() + \" \" + in.next());", "throw new IllegalArgumentException(\"3\");";
    arguments_for_input: 5, "System.out.println(args[0]);", "int[] none = {}; System.out.println(none[0]);";
    index_out_of_range: 5, "in.next().charAt(1);", "int[] numbers = new int[-1];";
    null_value: 5, "String text = null; text.length();", "System.out.println((String) null);";
    division_by_zero: 5, "System.out.println(1 / args.length);", "Math.toIntExact(1L << 40);";
    endless_recursion: 1, "main.py> def f(): f()\nf()", "main.py> raise RuntimeError('deep')";
    error_exit: 0, "System.out.println(7); System.exit(1);", "System.exit(1);";
    string_identity: 5, "System.out.println(in.next() == \"3\" ? 7 : 0);", "if (args.length > 0 && args[0] == \"\") return; System.out.println(12);";
    main_signature: 1, "Main.java> class Main { static int main(int x) { return x; } }", "Main.java> class Main { }";
    missing_semicolon: 5, "int sum = 7", "int sum = ;";
    missing_brace: 7, "if (true) {", "}";
    missing_import: 1, "Main.java> class Main { Scanner in; }", "Main.java> class Main { Scaner in; }";
    unknown_class: 5, "Picture.show();", "picture.show();";
    missing_parentheses: 5, "int n = in.next().length;", "int n = in.length;";
    typographic_quotes: 5, "System.out.println(“7”);", "System.out.println(#7);";
    unknown_name: 5, "int sum = 7; System.out.println(Sum);", "int sum = \"7\";";
    not_static: 5, "toString();", "tostring();";
    unassigned: 5, "int sum; sum++;", "final int sum = 1; sum++;";
    indentation: 2, "main.py> if True:\nprint(7)", "main.py> print(7";
    no_console: 5, "System.console().readLine();", "new java.io.BufferedReader(new java.io.StringReader(\"\")).readLine().length();";
    newer_language: 5, "new ArrayList<String>().getFirst();", "new Random().getFirst();";
    compact_main: 1, "Main.java> void main() {\n}", "Main.java> class Main { }\nvoid show() {\n}";
    windows_only: 1, "main.py> import msvcrt", "main.py> import msvcrt2";
    other_path: 1, "main.py> open('src/in.txt')", "main.py> open('in.txt').write('')";
    text_and_number: 1, "main.py> print(3 + input())", "main.py> print(3 + [4])";
    format_mismatch: 5, "System.out.printf(\"%f\", 7L);", "System.out.printf(\"%d\");";
    undefined_name: 0, "m.c> int sum(void);\nint main(void) { return sum(); }", "m.c> int main(void) { return sum; }";
    long_loop: 4, "main.py> for i in range(9):\n    pass\nfor case in [1]:\n    while True:\n        for j in range(999):\n            pass", "main.py> for i in range(9999):\n    pass\nf = lambda n: n and f(n - 1) + f(n - 1)\nf(99)";
}

#[test]
fn a_sum_that_overflows_in_an_endless_loop_is_told_as_the_loop() {
    let desk = Desk::with_exercise(&format!("{SUM}\nlimits.time = '1s'"));
    let (name, source) = file("c:volatile int n = 123, sum = 0; while (n > 0) { sum += n * 999; }");
    desk.write(&format!("submission/{name}"), source);
    assert!(checked(&desk, &[]).contains("The loop in this line was still running"));
}

#[test]
fn slips_with_a_file_that_is_to_be_written_are_told_beside_the_cases_own_files() {
    let case = "[[case]]\nname = 'sum'\nargs = ['--all']\nfiles = { 'in.txt' = '3 4' }\nwrites = { 'out.txt' = '7' }";
    for (program, told) in [
        ("open('out.txt', 'w')", "the file out.txt is empty"),
        ("print(7)", "The right text went to the screen"),
        ("open('out.txt').write('7')", "opens it for reading"),
    ] {
        let desk = Desk::with_exercise(case);
        desk.write("submission/main.py", program);
        let feedback = checked(&desk, &[]);
        for part in [told, "Input file in.txt", "3 4", "--all"] {
            assert!(feedback.contains(part), "{part} is not in {feedback}");
        }
    }
}

#[test]
fn several_scanners_pass_when_fed_by_lines_and_are_named_when_fed_at_once() {
    let (name, source) = file(TWO_SCANNERS);
    check_one(&format!("{SUM}\nfeed = 'lines'"), name, &source).assert_passed();
    let desk = Desk::with_exercise(SUM);
    desk.write("submission/Main.java", source);
    assert!(checked(&desk, &[]).contains("more than one Scanner"));
}

#[test]
fn the_wrong_class_name_is_told_and_the_right_one_is_not() {
    for (main, is_told) in [("Sum", true), ("Main", false)] {
        let desk = Desk::with_exercise(&format!("[language.java]\nmain = '{main}'\n{SUM}"));
        desk.write("submission/Main.java", java("System.out.println(7);"));
        assert_eq!(checked(&desk, &[]).contains("rename"), is_told);
    }
}

#[test]
fn a_difference_that_the_case_ignores_is_not_blamed() {
    let graded = check_one(
        "[[case]]\nname = 'a'\nstdout = 'Size 4 3'\nignore-case = true",
        "main.py",
        "print('SIZE 3 4')",
    );
    assert_eq!(
        graded.case("a")["evidence"]["diagnosis"]["kind"],
        "numbers-swapped"
    );
}

mod while_c_runs {
    use super::*;

    diagnoses! {
        SUM;
        index_out_of_range: 5, "c:int a[3], n; scanf(\"%d\", &n);\na[n] = 1; printf(\"%d\", a[n]);", "c:int a[4], n; scanf(\"%d\", &n);\na[n] = 1; printf(\"%d\", a[n]);";
        bad_pointer: 5, "c:int *volatile p = NULL;\n*p = 7;", "c:abort();";
        used_after_free: 5, "c:int *p = malloc(4); free(p);\nprintf(\"%d\", *p);", "c:int *p = calloc(4, 1); printf(\"%d\", *p); free(p);";
        division_by_zero: 5, "c:int n; scanf(\"%d\", &n);\nprintf(\"%d\", 70 / (n - 3));", "c:printf(\"%f\", 7.0 / 0);";
        large_local_array: 3, "c:volatile int a[9000000]; a[0] = 1; puts(\"7\");", "m.c> int f(volatile int n) { return f(n + 1) + n; }\nint main() { return f(0); }";
        undefined_behaviour: 5, "c:int n; scanf(\"%d\", &n);\nprintf(\"%d\", 1 << 20 * n);", "c:printf(\"%d\", 1 << 20);";
        missing_address: 5, "c:int n = 0;\nscanf(\"%d\", n);", "c:int *volatile n = 0;\nscanf(\"%d\", n);";
        unassigned: 5, "c:int sum, n; scanf(\"%d\", &n);\nsum += n; printf(\"%d\", sum);", "m.c> int puts(const char *); int idle(void) { int n; return n; }\nint main() { puts(\"12\"); }";
        missing_return: 2, "m.cpp> #include <cstdio>\nint show() { puts(\"7\"); }\nint main() { show(); }", "m.cpp> #include <cstdio>\nint idle() { }\nint main() { puts(\"12\"); }";
    }
}

mod from_gcc {
    use super::*;

    diagnoses! {
        format!("[language.c]\nflags = ['-ansi', '-pedantic', '-Wall', '-Werror', '-O2', '-D_FORTIFY_SOURCE=2']\n{SUM}");
        declaration_in_for: 4, "c:for (int i = 0; i < 1; i++) puts(\"7\");", "c:for (i = 0; i < 1; i++) puts(\"7\");";
        late_declaration: 4, "c:puts(\"\"); int n = 7; printf(\"%d\", n);", "c:int n = 7; int n = 7;";
        line_comment: 4, "c:puts(\"7\"); // done", "c:puts(\"//\") / ;";
        variable_length_array: 4, "c:int n = getchar(); int a[n]; a[0] = 7; putchar(a[0]);", "c:int a[-1];";
        missing_return: 2, "m.c> int main(void) {\n}", "m.c> void f(void) { return 1; }";
        unused: 4, "c:int spare;", "c:spare;";
        unassigned: 4, "c:int n; putchar(n);", "c:const int n = 1; n = 2;";
        missing_address: 4, "c:int n = 0; if (scanf(\"%d\", n)) puts(\"\");", "c:printf(\"%s\", 7);";
        wrong_format: 4, "c:printf(\"%d\", 7.0);", "c:printf(\"%d\");";
        ignored_result: 4, "c:int n; scanf(\"%d\", &n);", "c:7;";
        missing_include: 4, "c:putchar(strlen(\"7\"));", "c:putchar(length(\"7\"));";
        undeclared_function: 4, "c:show();", "c:putchar(show);";
        windows_only: 1, "m.c> #include <conio.h>\nint main(void) { return getch(); }", "m.c> #include <own.h>\nint main(void) { return getch(); }";
    }
}
