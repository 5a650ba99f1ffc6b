//! The diagnoses that need a real run or compiler. Each has a program that gets it, and a near miss.

use std::sync::LazyLock;

use serde_json::Value;

use super::checked;
use crate::support::{Desk, check_one, java, named};

const SUM: &str = "[[case]]\nname = 'sum'\nstdin = \"3\\n4\\n\"\nstdout = '7'";

/// The body of a Java `main` that has a Scanner `in`, or else a whole file with its name in front.
fn file(program: &str) -> (&str, String) {
    match program
        .split_once("> ")
        .filter(|(name, _)| !name.contains(' '))
    {
        Some((name, source)) => (name, source.to_owned()),
        None => (
            "Main.java",
            java(&format!("Scanner in = new Scanner(System.in);\n{program}")),
        ),
    }
}

/// `NAME: FIRING, QUIET;` tests the diagnosis that NAME spells. All programs are graded as one class.
macro_rules! diagnoses {
    ($($kind:ident: $firing:expr, $quiet:expr;)*) => {
        static RESULTS: LazyLock<Value> = LazyLock::new(|| {
            let desk = Desk::with_exercise(SUM);
            for (id, program) in [$((concat!(stringify!($kind), "-firing"), $firing), (concat!(stringify!($kind), "-quiet"), $quiet)),*] {
                let (name, source) = file(program);
                desk.write(&format!("class/{id}/{name}"), source);
            }
            desk.grade("exercise", "class", "out", &[])
        });

        $(mod $kind {
            #[test]
            fn is_diagnosed() {
                assert_eq!(super::diagnosis(concat!(stringify!($kind), "-firing")), stringify!($kind));
            }

            #[test]
            fn is_not_diagnosed_for_a_near_miss() {
                assert_ne!(super::diagnosis(concat!(stringify!($kind), "-quiet")), stringify!($kind));
            }
        })*
    };
}

fn diagnosis(id: &str) -> String {
    let case = &named(&RESULTS["submissions"], "id", id)["cases"][0];
    assert_ne!(case["verdict"], "passed", "{id} has to fail");
    case["evidence"]["diagnosis"]["kind"]
        .as_str()
        .unwrap_or("none")
        .replace('-', "_")
}

const TWO_SCANNERS: &str = "System.out.println(in.nextInt() + new Scanner(System.in).nextInt());";

diagnoses! {
    no_output: "in.nextInt();", "System.out.println(0);";
    wrong_stream: "System.err.println(7);", "System.err.println(12);";
    several_scanners: TWO_SCANNERS, "new Scanner(System.in); System.out.println(in.nextInt() * in.nextInt());";
    closed_scanner: "in.close(); new Scanner(System.in).nextInt();", "in.next(); in.next(); in.next(); in.close();";
    read_past_end: "while (true) in.nextInt();", "new ArrayList<String>().iterator().next();";
    leftover_line_break: "in.nextInt(); Integer.parseInt(in.nextLine());", "Integer.parseInt(in.nextLine().substring(1));";
    not_a_number: "Integer.parseInt(in.next() + \" \" + in.next());", "throw new IllegalArgumentException(\"3\");";
    arguments_for_input: "System.out.println(args[0]);", "int[] none = {}; System.out.println(none[0]);";
    index_out_of_range: "in.next().charAt(1);", "int[] numbers = new int[-1];";
    null_value: "String text = null; text.length();", "System.out.println((String) null);";
    division_by_zero: "System.out.println(1 / args.length);", "Math.toIntExact(1L << 40);";
    endless_recursion: "main.py> def f(): f()\nf()", "main.py> raise RuntimeError('deep')";
    error_exit: "System.out.println(7); System.exit(1);", "System.exit(1);";
    string_identity: "System.out.println(in.next() == \"3\" ? 7 : 0);", "System.out.println('3' == 3 ? 7 : 0); // == \"3\"";
    main_signature: "Main.java> class Main { static int main(int x) { return x; } }", "Main.java> class Main { }";
    missing_semicolon: "int sum = 7", "int sum = ;";
    missing_brace: "if (true) {", "}";
    missing_import: "Main.java> class Main { Scanner in; }", "Main.java> class Main { Scaner in; }";
    unknown_class: "Picture.show();", "picture.show();";
    missing_parentheses: "int n = in.next().length;", "int n = in.length;";
    typographic_quotes: "System.out.println(“7”);", "System.out.println(#7);";
    unknown_name: "int sum = 7; System.out.println(Sum);", "int sum = \"7\";";
    not_static: "toString();", "tostring();";
    unassigned: "int sum; sum++;", "final int sum = 1; sum++;";
    indentation: "main.py> if True:\nprint(7)", "main.py> print(7";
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
