//! Programs as Java 25 lets beginners write them.

use crate::support::{Desk, best_sandbox, column, jdk_tools, named};

const ECHO: &str = "System.out.println(new java.util.Scanner(System.in).nextLine());";

/// The verdicts for each program, graded as one class.
fn verdicts(exercise: &str, programs: &[&str]) -> Vec<Vec<String>> {
    let desk = Desk::with_exercise(exercise);
    for (number, program) in programs.iter().enumerate() {
        desk.write(&format!("class/{number}/Main.java"), program);
    }
    let arguments = [
        "grade",
        "exercise",
        "class",
        "--out",
        "out",
        "--sandbox",
        best_sandbox(),
    ];
    desk.testat()
        .env("PATH", jdk_tools("TESTAT_JDK_25"))
        .args(arguments)
        .assert()
        .success();
    let results = desk.read_json("out/results.json");
    let of = |number: usize| {
        let cases = &named(&results["submissions"], "id", &number.to_string())["cases"];
        column(cases, "verdict")
            .into_iter()
            .map(str::to_owned)
            .collect()
    };
    (0..programs.len()).map(of).collect()
}

#[test]
#[ignore = "needs JDK 25, in the folder that TESTAT_JDK_25 names"]
fn a_program_starts_where_java_would_start_it() {
    let programs = [
        "void main() { IO.println(IO.readln(\"\")); }".to_owned(),
        format!(
            "abstract class Base {{ void main() {{ {ECHO} }} }} public class Main extends Base {{ }}"
        ),
        format!(
            "interface App {{ default void main() {{ {ECHO} }} }} class Echo implements App {{ }}"
        ),
        format!(
            "class Main {{ public static void main(String[] a) {{ new Game(1).main(); }} }} class Game {{ Game(int n) {{ }} void main() {{ {ECHO} }} }}"
        ),
        format!(
            "class Echo {{ public static void main(String[] a) {{ {ECHO} }} }} class Menu {{ void main() {{ }} }}"
        ),
    ];
    let programs = programs.each_ref().map(String::as_str);
    let case = "[[case]]\nname = 'echo'\nstdin = 'hi'\nstdout = 'hi'";
    assert_eq!(verdicts(case, &programs[..1]), [["passed"]]);
    let with_helper = format!("language.java.provide = 'IO.java'\n{case}");
    assert_eq!(verdicts(&with_helper, &programs), [["passed"]; 5]);
}

#[test]
#[ignore = "needs JDK 25, in the folder that TESTAT_JDK_25 names"]
fn rules_see_implicit_imports_and_new_patterns() {
    let rules = "rule = [
        { name = 'class', forbid.import = 'java.util.ArrayList' },
        { name = 'package', forbid.import = 'java.util.stream' },
        { name = 'loop', forbid = 'while' },
        { name = 'recursion', forbid = 'recursion' },
    ]";
    let programs = [
        "void main() { IO.println(new ArrayList<String>()); }",
        "import module java.base;\nclass Main { void main() { new ArrayList<String>(); } }",
        "void main() { String text = IO.readln(); }",
        "class Main { record P(int x) { } sealed interface S { } record A() implements S { } record B() implements S { }
            int f(Object o, S s) {
                if (o instanceof Main.P(var x)) return x;
                switch (o) { case final P p -> { } default -> { } }
                switch (s) { case A _, B _ -> { return 1; } }
            } }",
    ];
    let uses_a_list = ["rule-violation", "needs-review", "passed", "passed"];
    assert_eq!(
        verdicts(rules, &programs),
        [uses_a_list, uses_a_list, ["passed"; 4], ["passed"; 4]]
    );
}
