use super::*;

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
fn conditions_narrow_a_rule_down() {
    let nested = "while a:\n if b: f()";
    let apart = "while a: pass\nf()";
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
fn what_runs_once_before_a_loop_is_not_inside_it() {
    let in_main = |code: &str| format!("class A {{ void main() {{ {code} }} }}");
    expect(
        "forbid = { call = 'f', inside = 'loop' }",
        "java",
        &[
            (&in_main("for (int i = f(); i < 3; i++) {}"), Passed),
            (&in_main("for (int i : f()) {}"), Passed),
            (&in_main("for (int i = 0; i < f(); i++) {}"), RuleViolation),
            (&in_main("while (b) for (int i : f()) {}"), RuleViolation),
        ],
    );
}

#[test]
fn a_parameter_makes_no_array() {
    expect(
        "forbid = 'array'",
        "c",
        &[
            ("int main(int argc, char *argv[]) { return 0; }", Passed),
            ("int main(void) { int a[3]; }", RuleViolation),
        ],
    );
}

#[test]
fn a_comprehension_repeats_its_body_and_not_what_it_goes_through() {
    expect(
        "forbid = { call = 'input', inside = 'loop' }",
        "python",
        &[
            ("[int(x) for x in input().split()]", Passed),
            ("[input() for _ in range(3)]", RuleViolation),
            ("[x for _ in range(3) for x in input()]", RuleViolation),
        ],
    );
}

#[test]
fn a_method_that_an_enum_has_by_itself_is_no_certain_recursion() {
    let card = "enum Suit { A } class Card { Suit suit; public String toString() { return suit.toString(); } }";
    expect("forbid = 'recursion'", "java", &[(card, NeedsReview)]);
}
