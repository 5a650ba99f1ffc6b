use proptest::prelude::*;

use crate::model::{File, Language, Rule, RuleFinding, Verdict};
use Verdict::{NeedsReview, Passed, RuleViolation};

const DO_WHILE: &str = r#"require = { construct = "do-while", is = "input-loop" }"#;
const BREAK: &str =
    r#"require = { construct = "break", leaves = "input-loop", is-not = "limit-break" }"#;

fn rule(keys: &str) -> Rule {
    let accepted = ["java", "c", "python"].map(|name| Language {
        name: name.into(),
        ..Language::default()
    });
    let read = crate::document::read("rule.toml", keys, |table| {
        super::read_rule(table, &accepted)
    });
    read.unwrap_or_else(|invalid| panic!("{invalid}")).unwrap()
}

fn finding(rule: &Rule, language: &str, code: &str) -> Option<RuleFinding> {
    let files = [File {
        path: format!("Main.{language}"),
        bytes: code.into(),
    }];
    super::check(rule, language, &files)
}

#[track_caller]
fn expect(keys: &str, language: &str, programs: &[(&str, Verdict)]) {
    let rule = rule(keys);
    for (code, wanted) in programs {
        let finding = finding(&rule, language, code);
        assert_eq!(
            finding.as_ref().map_or(Passed, RuleFinding::verdict),
            *wanted,
            "{keys}\n{code}\n{finding:?}"
        );
    }
}

/// The verdicts of Mastermind's two rules on a class with this `main` and these other members.
#[track_caller]
fn expect_game(main: &str, members: &str, do_while: Verdict, leaves: Verdict) {
    let code =
        format!("class Main {{ public static void main(String[] args) {{ {main} }} {members} }}");
    expect(DO_WHILE, "java", &[(&code, do_while)]);
    expect(BREAK, "java", &[(&code, leaves)]);
}

#[test]
fn comments_and_strings_never_count() {
    expect(
        "forbid = 'while'",
        "java",
        &[(
            "class A { /* while (x) {} */ String s = \"while (x) {}\"; }",
            Passed,
        )],
    );
    expect(
        "forbid.call = 'gets'",
        "c",
        &[("int main() { puts(\"gets(s)\"); // gets(s)\n }", Passed)],
    );
    expect(
        "forbid.call = 'eval'",
        "python",
        &[
            ("'eval(x)' # eval(x)", Passed),
            ("f'{eval(x)}'", RuleViolation),
        ],
    );
}

#[test]
fn every_construct_is_found_in_every_language_that_has_it() {
    let java = "class A { int f(int[] b) { int[] a = {1}; for (int x : a) { continue; } while (true) { break; } do {} while (false);
        if (true) {} switch (1) {} try { throw new E(); } finally {} R r = () -> 1; return true ? 1 : f(a); } }";
    let c = "int f() { int a[1]; for (;;) continue; while (1) break; do {} while (0); if (1) goto x; x: switch (1) {} return 1 ? 1 : f(); }";
    let python = "class A:\n def f(self):\n  for x in [1]: continue\n  while 1: break\n  if 1: pass\n  match 1:\n   case 1: pass\n  try: raise E\n  finally: pass\n  return (lambda: 1) if 1 else self.f()";
    let common = "loop for while if switch ternary break continue return function array recursion";
    for (language, code, own) in [
        ("java", java, "for-each do-while try throw lambda class"),
        ("c", c, "do-while goto"),
        ("python", python, "for-each try throw lambda class"),
    ] {
        for construct in common.split(' ').chain(own.split(' ')) {
            expect(
                &format!("forbid = '{construct}'"),
                language,
                &[(code, RuleViolation), ("", Passed)],
            );
            expect(
                &format!("require = '{construct}'"),
                language,
                &[(code, Passed), ("", RuleViolation)],
            );
        }
    }
}

#[test]
fn a_rule_costs_nothing_in_a_language_that_it_is_not_for() {
    expect("require = 'do-while'", "python", &[("pass", Passed)]);
    expect(
        "require = 'do-while'\nlanguages = ['java']",
        "rust",
        &[("fn main() {}", Passed)],
    );
    expect(
        "require = 'do-while'",
        "rust",
        &[("fn main() {}", NeedsReview)],
    );
}

#[test]
fn a_call_is_found_however_it_is_spelt() {
    expect(
        "forbid.call = 'System.exit'",
        "java",
        &[
            ("void f() { System /* ! */ . exit(0); }", RuleViolation),
            ("void f() { java.lang.System.exit(0); }", RuleViolation),
            ("void f() { g(System::exit); }", RuleViolation),
            (
                "import static java.lang.System.exit; class A { void f() { exit(0); } }",
                RuleViolation,
            ),
            (
                "import static java.lang.System.*; class A { void f() { exit(0); } }",
                RuleViolation,
            ),
            (
                "import static java.lang.System.*; class A { void exit(int n) {} void f() { exit(0); } }",
                Passed,
            ),
            (
                "void f(Door door) { door.exit(0); exit(0); MySystem.exit(0); }",
                Passed,
            ),
        ],
    );
    expect(
        "forbid.call = 'sys.exit'",
        "python",
        &[
            ("import sys\nsys.exit()", RuleViolation),
            ("import sys as s\ns.exit()", RuleViolation),
            ("from sys import exit as stop\nstop()", RuleViolation),
            ("from sys import *\nexit()", RuleViolation),
            ("import os\nos.exit()", Passed),
        ],
    );
    for name in ["Scanner", "java.util.Scanner"] {
        expect(
            &format!("require.call = '{name}'"),
            "java",
            &[
                (
                    "import java.util.*; class A { Object s = new Scanner(in); }",
                    Passed,
                ),
                (
                    "import java.util.Scanner; class A { Object s = new Scanner(in); }",
                    Passed,
                ),
                ("class A { Object s = new java.util.Scanner(in); }", Passed),
                ("import java.util.Scanner; class A {}", RuleViolation),
            ],
        );
    }
    expect(
        "forbid.call = 'Math.*'",
        "java",
        &[
            ("int a = Math.abs(1);", RuleViolation),
            ("int a = B.abs(1);", Passed),
        ],
    );
}

#[test]
fn a_call_on_a_variable_goes_by_its_declared_type() {
    expect(
        "forbid.call = 'String.split'",
        "java",
        &[
            ("void f(String line) { line.split(x); }", RuleViolation),
            (
                "void f() { var line = new String(); line.split(x); }",
                RuleViolation,
            ),
            (
                "class A { String TEXT; void f() { this.TEXT.split(x); } }",
                RuleViolation,
            ),
            ("void f(Pattern line) { line.split(x); }", Passed),
            ("void f() { next().split(x); }", NeedsReview),
        ],
    );
}

#[test]
fn an_import_is_found_however_it_is_spelt() {
    expect(
        "forbid.import = 'java.util.ArrayList'",
        "java",
        &[
            ("import java.util.ArrayList;", RuleViolation),
            (
                "import java.util.*; class A { ArrayList<String> a; }",
                RuleViolation,
            ),
            ("class A { java.util.ArrayList<String> a; }", RuleViolation),
            ("import java.util.*; class A { Scanner a; }", Passed),
        ],
    );
    expect(
        "forbid.import = 'java.util'",
        "java",
        &[
            ("import java.util.*;", RuleViolation),
            ("import java.utility.A;", Passed),
        ],
    );
    expect(
        "forbid.import = 'string.h'",
        "c",
        &[
            ("#include <string.h>\n", RuleViolation),
            ("#include <strings.h>\n", Passed),
        ],
    );
    expect(
        "forbid.import = 'os'",
        "python",
        &[
            ("import a, os.path as p", RuleViolation),
            ("from os import path", RuleViolation),
            ("import osmosis", Passed),
        ],
    );
}

#[test]
fn recursion_is_not_confused_with_a_method_of_the_same_name() {
    expect(
        "forbid = 'recursion'",
        "java",
        &[
            (
                "class A { void f() { g(); } void g() { A.f(); } }",
                RuleViolation,
            ),
            (
                "class A { A next; int size() { return next.size(); } }",
                RuleViolation,
            ),
            (
                "class A { List<A> all; int size() { return all.size(); } }",
                Passed,
            ),
            ("class A { void f() { f(1); } void f(int n) {} }", Passed),
            (
                "class A { String toString() { return super.toString(); } }",
                Passed,
            ),
            (
                "class A { void println(int n) { System.out.println(n); } }",
                Passed,
            ),
            (
                "class A { void f(int n) { f(\"\"); } void f(String s) {} }",
                NeedsReview,
            ),
        ],
    );
    expect(
        "forbid = 'recursion'",
        "python",
        &[
            ("class A:\n def print(self): print(1)", Passed),
            ("class A:\n def f(self):\n  def g(): g()", RuleViolation),
            ("import random\ndef sample(): random.sample()", Passed),
        ],
    );
    expect(
        "forbid = 'recursion'",
        "c",
        &[
            ("#define N (4)\nint *f() { return 0; }", Passed),
            ("int *f() { return f(); }", RuleViolation),
        ],
    );
}

#[test]
fn conditions_narrow_a_rule_down() {
    let (nested, apart) = ("while a:\n if b: f()", "while a: pass\nf()");
    expect(
        "forbid = { call = 'f', inside = 'loop' }",
        "python",
        &[(nested, RuleViolation), (apart, Passed)],
    );
    expect(
        "forbid = { call = 'f', not-inside = 'loop' }",
        "python",
        &[(nested, Passed), (apart, RuleViolation)],
    );
    expect(
        "require = { construct = 'loop', contains.call = 'f' }",
        "python",
        &[(nested, Passed), (apart, RuleViolation)],
    );
    expect(
        "require = { construct = 'loop', not-contains = 'if' }",
        "python",
        &[(nested, RuleViolation), (apart, Passed)],
    );
    expect(
        "forbid = { construct = 'loop', inside = 'loop' }",
        "python",
        &[(nested, Passed)],
    );
}

#[test]
fn a_break_leaves_only_its_own_statement_unless_it_has_a_label() {
    let leaves = "require = { construct = 'break', leaves = 'while' }";
    expect(
        leaves,
        "java",
        &[
            ("while (a) { if (b) break; }", Passed),
            (
                "while (a) { for (;;) break; switch (b) { case 1: break; } }",
                RuleViolation,
            ),
            ("out: while (a) { for (;;) break out; }", Passed),
            ("out: { while (a) { break out; } }", Passed),
            ("while (a) { in: { break in; } }", RuleViolation),
        ],
    );
    expect(
        leaves,
        "python",
        &[
            ("while a:\n for b in c: pass\n else: break", Passed),
            ("while a:\n match b:\n  case 1: break", Passed),
        ],
    );
}

#[test]
fn a_query_picks_what_it_captures() {
    let keys = "languages = 'java'\nforbid.query = '((floating_point_type) @match (#eq? @match \"float\"))'";
    expect(
        keys,
        "java",
        &[("float x;", RuleViolation), ("double x;", Passed)],
    );
}

#[test]
fn unparsed_code_needs_review_only_where_it_could_matter() {
    expect(
        "forbid.call = 'System.exit'",
        "java",
        &[
            ("class A { void f() { int ## x; } }", Passed),
            ("class A { void f() { System ## exit ## } }", NeedsReview),
            (
                "class A { void f() { int ## x; } void g() { System.exit(0); } }",
                RuleViolation,
            ),
            (
                "class A { void f() { // \\u000a System.exit(0);\n } }",
                NeedsReview,
            ),
            (
                "class A { void f() { System.\\u0065xit(0); } }",
                NeedsReview,
            ),
        ],
    );
    expect(
        "forbid.call = 'exit'",
        "c",
        &[
            ("#define STOP exit(0)\nint main() { STOP; }", NeedsReview),
            ("#define N 4\nint main() {}", Passed),
            ("int main() {\n#if 0\nexit(0);\n#endif\n}", NeedsReview),
        ],
    );
    let game = "void main() { int n = 0; do { IO.readLine(); n++; } while (n < 12); }";
    expect(
        DO_WHILE,
        "java",
        &[
            (&format!("import module java.base;\n{game}"), Passed),
            (&game.replace("n++", "n ## 1"), NeedsReview),
        ],
    );
}

#[test]
fn source_past_the_limits_needs_review() {
    let deep = format!("x = {}1{}", "(".repeat(5_000), ")".repeat(5_000));
    let long = format!("#{}", " ".repeat(2 << 20));
    for code in [deep, long] {
        assert_eq!(
            finding(&rule("forbid = 'loop'"), "python", &code),
            Some(RuleFinding::RuleSourceTooLarge)
        );
    }
}

#[test]
fn lines_are_counted_alike_for_every_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let code = ["// größer", "while (a) {}", "while (b) {}"].join(end);
        let found = finding(&rule("forbid = 'while'"), "java", &code);
        assert!(
            matches!(
                found,
                Some(RuleFinding::RuleForbidden {
                    line: 2,
                    count: 2,
                    ..
                })
            ),
            "{found:?}"
        );
    }
}

#[test]
fn a_loop_that_only_asks_again_is_not_the_input_loop() {
    let ask = "String ask() { String s; do { s = in.nextLine(); s = s.trim(); int i = 0; while (i < 4) i++; } while (bad(s)); return s; }";
    expect_game(
        "int n = 0; while (n < 12) { n++; if (won(ask())) break; }",
        ask,
        RuleViolation,
        Passed,
    );
    expect_game(
        "int n = 0; do { n = n + 1; w = won(ask()); } while (!w && n < 12);",
        ask,
        Passed,
        RuleViolation,
    );
    expect_game(
        "int n = 0; do { while (true) { s = IO.readLine(); if (ok(s)) { n++; break; } } } while (n < 12);",
        "",
        Passed,
        RuleViolation,
    );
    expect_game(
        "do { name = IO.readLine(); } while (bad(name)); for (int n = 0; n < 12; n++) { IO.readLine(); }",
        "",
        RuleViolation,
        RuleViolation,
    );
}

#[test]
fn a_loop_that_offers_another_game_is_not_the_input_loop() {
    let play = "void play() { for (int n = 0; n < 12; n++) { if (won(IO.readLine())) return; } }";
    expect_game(
        "do { play(); if (no(IO.readLine())) break; } while (true);",
        play,
        RuleViolation,
        RuleViolation,
    );
    expect_game(
        "while (again()) { n = 0; do { n++; if (won(IO.readLine())) break; } while (n < 12); }",
        "int n;",
        Passed,
        Passed,
    );
}

#[test]
fn loops_that_read_nothing_or_never_run_are_not_the_input_loop() {
    let game = "for (int n = 0; n < 12; n++) { IO.readLine(); }";
    let unused =
        "void old() { int n = 0; do { n++; if (won(IO.readLine())) break; } while (n < 12); }";
    expect_game(game, unused, RuleViolation, RuleViolation);
    expect_game(
        &format!("int k = 0; do {{ k++; r.nextInt(); if (x) break; }} while (k < 4); {game}"),
        "Random r;",
        RuleViolation,
        RuleViolation,
    );
}

#[test]
fn the_counter_may_be_a_field_or_a_list_or_missing() {
    let members = "int turns; boolean turn() { do {} while (bad(IO.readLine())); this.turns++; } boolean over() { return turns >= 12; }";
    expect_game(
        "while (!over()) { if (turn()) break; }",
        members,
        RuleViolation,
        Passed,
    );
    expect_game(
        "while (all.size() < 12) { do { s = IO.readLine(); } while (bad(s)); all.add(s); }",
        "",
        RuleViolation,
        RuleViolation,
    );
    expect_game(
        "do { if (won(IO.readLine())) break; } while (true);",
        "",
        Passed,
        Passed,
    );
}

#[test]
fn a_break_after_the_last_round_is_not_a_break_for_a_win() {
    let game = |rest: &str| {
        format!("int n = 0; do {{ n++; boolean won = won(IO.readLine()); {rest} }} while (true);")
    };
    expect_game(
        &game("if (won) return; if (n == MAX) break;"),
        "",
        Passed,
        RuleViolation,
    );
    expect_game(&game("if (won || n == 12) break;"), "", Passed, Passed);
    expect_game(
        &game("if (n <= 12) { if (won) break; }"),
        "",
        Passed,
        Passed,
    );
    expect_game(&game("if (!won) continue; break;"), "", Passed, Passed);
    expect_game(
        &game("if (won) { if (n > 0) break; }"),
        "",
        Passed,
        NeedsReview,
    );
}

#[test]
fn an_input_loop_that_is_not_clear_needs_review() {
    expect_game(
        "int n = 0; do { n++; for (int i = 0; i < 4; i++) System.in.read(); } while (n < 12);",
        "",
        NeedsReview,
        RuleViolation,
    );
    expect_game(
        "play(1);",
        "void play(int n) { do {} while (bad(IO.readLine())); play(n + 1); }",
        NeedsReview,
        RuleViolation,
    );
    expect_game(
        "play(1);",
        "void play(int n) { IO.readLine(); play(n + 1); }",
        RuleViolation,
        RuleViolation,
    );
    expect_game(
        "int n = 0; do { n++; Dialog.ask(); } while (n < 12);",
        "",
        NeedsReview,
        NeedsReview,
    );
}

#[test]
fn the_input_loop_is_found_in_c_and_python() {
    expect(
        DO_WHILE,
        "c",
        &[
            (
                "int main() { int n = 0; do { while (scanf(f, s) != 1); n += 1; } while (n < 12); }",
                Passed,
            ),
            (
                "int main() { for (int n = 0; n < 12; n++) { do { gets(s); } while (bad(s)); } }",
                RuleViolation,
            ),
        ],
    );
    expect(
        BREAK,
        "python",
        &[
            (
                "for n in range(12):\n s = input()\n while bad(s): s = input()\n if won(s): break",
                Passed,
            ),
            (
                "for n in range(12):\n while True:\n  if ok(input()): break",
                RuleViolation,
            ),
            (
                "import sys\nfor line in sys.stdin:\n if won(line): break",
                Passed,
            ),
            (
                "def play():\n n = 0\n while True:\n  input()\n  n += 1\n  if n == 12: break\nplay()",
                RuleViolation,
            ),
        ],
    );
}

fn token_soup() -> impl Strategy<Value = String> {
    let tokens = "do while for if else break class def void f x ( ) { } [ ] ; : . , = ++ < 1 \n \" ' # /* */ ä new import IO.readLine() input()";
    prop::collection::vec(
        prop::sample::select(tokens.split(' ').collect::<Vec<_>>()),
        0..40,
    )
    .prop_map(|tokens| tokens.join(" "))
}

#[test]
fn requiring_and_forbidding_are_opposites_on_any_text() {
    let subjects = [
        "'loop'",
        "'recursion'",
        "{ call = 'A.f' }",
        "{ import = 'x' }",
        "{ construct = 'break', leaves = 'input-loop', is-not = 'limit-break' }",
    ];
    let rules = subjects
        .map(|subject| ["require", "forbid"].map(|demand| rule(&format!("{demand} = {subject}"))));
    proptest!(crate::seeded_properties(), |(code in token_soup(), language in prop::sample::select(vec!["java", "c", "python"]))| {
        for pair in &rules {
            let verdicts = pair.each_ref().map(|rule| finding(rule, language, &code).as_ref().map_or(Passed, RuleFinding::verdict));
            prop_assert!(matches!(verdicts, [Passed, RuleViolation] | [RuleViolation, Passed] | [NeedsReview, NeedsReview]));
        }
    });
}
