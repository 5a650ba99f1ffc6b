use proptest::prelude::*;

use super::*;

#[test]
fn a_lambda_in_a_variable_can_be_recursive() {
    expect(
        "require = 'recursion'",
        "python",
        &[
            ("f = lambda n: n * f(n - 1) if n else 1", Passed),
            ("f = lambda n: abs(n)", RuleViolation),
            ("f = lambda n: g(n)\ndef g(n): return f(n - 1)", NeedsReview),
        ],
    );
    expect(
        "require = 'recursion'",
        "java",
        &[(
            "class A { static F f = n -> n * A.f.apply(n - 1); }",
            Passed,
        )],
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
    let wide_and_deep = format!(
        "x = {}{}{}",
        "[".repeat(900),
        "1,".repeat(9_000),
        "]".repeat(900)
    );
    let namesakes = "def f(): f()\n".repeat(200);
    for code in [deep, long, wide_and_deep, namesakes] {
        assert_eq!(
            finding(&rule("forbid = 'loop'"), "python", &code),
            Some(RuleFinding::RuleSourceTooLarge)
        );
    }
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
