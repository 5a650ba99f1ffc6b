//! One small Mastermind program, changed in one way after another.

use serde_json::Value;

use crate::support::{Desk, java, named};

const GAME: &str = r#"
var pool = new StringBuilder("ABCDEFGH");
String secret = "";
for (int i = 0; i < 4; i++) {
    int drawn = Zufall.zufallszahl(pool.length());
    secret += pool.charAt(drawn);
    pool.deleteCharAt(drawn);
}
var in = new Scanner(System.in);
/* opening */
int n = 0;
boolean won = false;
while (n < 12) {
    System.out.print("> ");
    String guess = in.nextLine();
    if (guess.length() != 4) { System.out.println("Four letters!"); continue; }
    n++;
    int b = 0, w = 0;
    for (int i = 0; i < guess.length(); i++) {
        if (guess.charAt(i) == secret.charAt(i)) b++;
        else if (secret.indexOf(guess.charAt(i)) >= 0) w++;
    }
    if (b == 4) { won = true; break; }
    System.out.println(b + " right, " + w + " misplaced");
}
System.out.println(won ? "You won in " + n + " guesses" : "You lost. It was " + secret);
/* closing */
"#;
pub const FEEDBACK: &str = r#"b + " right, " + w + " misplaced""#;
pub const TALK: [&str; 5] = ["feedback", "win", "loss", "reveal", "bad-length"];

/// A name, the changes to [`GAME`], and the groups that it does not pass. A `?` marks one that needs review.
pub type Variant<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

#[track_caller]
pub fn assert_judged(rules: &str, demands: &[&str], variants: &[Variant]) -> Value {
    let cases: String = demands
        .iter()
        .map(|name| format!("[[case]]\nname = '{name}'\nmastermind = '{name}'\n"))
        .collect();
    let desk = Desk::with_exercise(&format!(
        "language.java.provide = ['Zufall.java']\n[mastermind]\n{rules}\n{cases}"
    ));
    for (name, changes, _) in variants {
        let source = changes.iter().fold(GAME.to_owned(), |source, (old, new)| {
            assert!(source.contains(old), "{name}: {old}");
            source.replace(old, new)
        });
        desk.write(&format!("class/{name}/Main.java"), java(&source));
    }
    let submissions = desk.grade("exercise", "class", "out", &[])["submissions"].take();
    let misjudged = |(name, _, expected): &Variant| {
        let cases = named(&submissions, "id", name)["cases"].as_array().unwrap();
        let failed: Vec<&Value> = cases
            .iter()
            .filter(|case| case["verdict"] != "passed")
            .collect();
        let group = |case: &&Value| {
            format!(
                "{}{}",
                case["name"].as_str().unwrap(),
                if case["points"].is_null() { "?" } else { "" }
            )
        };
        let actual = failed.iter().map(group).collect::<Vec<_>>().join(" ");
        let messages: Vec<&Value> = failed.iter().map(|case| &case["message"]).collect();
        (actual != *expected)
            .then(|| format!("{name}: {actual:?} instead of {expected:?}: {messages:?}\n"))
    };
    let report: String = variants.iter().filter_map(misjudged).collect();
    assert!(report.is_empty(), "{report}");
    submissions
}

#[test]
#[ignore = "exhaustive"]
fn any_wording_that_a_player_understands_passes() {
    let legend = |text| ("/* opening */", text);
    assert_judged(
        "",
        &TALK,
        &[
            (
                "pegs",
                &[
                    (FEEDBACK, r#""X".repeat(b) + "O".repeat(w)"#),
                    legend(r#"System.out.println("X = right place, O = wrong place");"#),
                ],
                "",
            ),
            (
                "bare-pair",
                &[
                    (FEEDBACK, r#""(" + w + ", " + b + ")""#),
                    legend(r#"System.out.println("I answer (misplaced, in place).");"#),
                ],
                "",
            ),
            (
                "set-phrases",
                &[(
                    FEEDBACK,
                    r#"b + w == 0 ? "All 4 are wrong" : w == 4 ? "Just shuffle them" : "Hits: " + b + "\nNear: " + w"#,
                )],
                "",
            ),
            ("denies-success", &[("You lost.", "You didn't get it.")], ""),
            (
                "plays-again",
                &[(
                    "/* closing */",
                    r#"System.out.print("Play again? (y/n) "); in.nextLine();"#,
                )],
                "",
            ),
            (
                "game-over-either-way",
                &[("/* closing */", r#"System.out.println("Game over");"#)],
                "",
            ),
            (
                "unseeded",
                &[(
                    "Zufall.zufallszahl(pool.length())",
                    "(int) Math.floorMod(System.nanoTime() * 0x9E3779B97F4A7C15L >> 40, (long) pool.length())",
                )],
                "",
            ),
        ],
    );
}

#[test]
fn a_minus_sign_is_told_from_a_dash() {
    let answers = |text| [(FEEDBACK, text)];
    let submissions = assert_judged(
        "",
        &["feedback"],
        &[
            (
                "negative-right",
                &answers(r#"-b + " right, " + w + " misplaced""#),
                "feedback",
            ),
            (
                "negative-misplaced",
                &answers(r#""Black: " + b + ", white: " + -w"#),
                "feedback",
            ),
            (
                "bullets",
                &answers(r#""-" + b + " right\n-" + w + " misplaced""#),
                "",
            ),
            ("dashes", &answers(r#""Black-" + b + ", white - " + w"#), ""),
            (
                "bullets-unless-nothing",
                &answers(
                    r#"b + w == 0 ? "0 hits" : (b > 0 ? "- " + b + " right\n" : "") + (w > 0 ? "- " + w + " misplaced" : "")"#,
                ),
                "",
            ),
            (
                "negative-unless-nothing",
                &answers(r#"(b > 0 ? "right: " + -b : "") + (w > 0 ? " misplaced: " + w : "")"#),
                "feedback?",
            ),
        ],
    );
    let message = &named(&submissions, "id", "negative-right")["cases"][0]["message"];
    assert!(
        message.as_str().unwrap().contains("you printed -"),
        "{message}"
    );
}

#[test]
fn a_win_needs_more_than_a_number() {
    let says = |text| [(r#""You won in " + n + " guesses""#, text)];
    assert_judged(
        "",
        &["win"],
        &[
            ("bare-number", &says(r#""" + n"#), "win"),
            ("number-and-smiley", &says(r#"n + " :-)""#), "win?"),
            (
                "number-on-its-own-line",
                &says(r#""Yes! Guesses:\n" + n"#),
                "",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn one_mistake_costs_one_group() {
    assert_judged(
        "",
        &TALK,
        &[
            ("never-wins", &[("b == 4", "guess == secret")], "win"),
            ("anagram-wins", &[("b == 4", "b + w == 4")], "win"),
            (
                "wins-and-loses",
                &[(
                    "/* closing */",
                    r#"if (n == 12) System.out.println("Verloren");"#,
                )],
                "win",
            ),
            (
                "exits-with-one",
                &[("/* closing */", "if (!won) System.exit(1);")],
                "loss",
            ),
            (
                "always-congratulates",
                &[(
                    r#""You lost. It was ""#,
                    r#""You won in " + n + " guesses\nIt was ""#,
                )],
                "loss",
            ),
            (
                "one-count",
                &[(FEEDBACK, r#""Try " + n + ": " + b + " right""#)],
                "feedback",
            ),
            (
                "silent-at-last",
                &[(
                    "if (b == 4) { won = true; break; }",
                    "if (b == 4) { won = true; break; }\nif (n == 12) break;",
                )],
                "feedback",
            ),
            (
                "mixed-rules",
                &[(
                    ">= 0) w++",
                    ">= 0 && guess.indexOf(guess.charAt(i)) == i) w++",
                )],
                "feedback",
            ),
            (
                "reversed-secret",
                &[(
                    r#"was " + secret"#,
                    r#"was " + new StringBuilder(secret).reverse()"#,
                )],
                "reveal",
            ),
            (
                "asks-again-once",
                &[("continue; }", "guess = in.nextLine(); }")],
                "bad-length",
            ),
            (
                "empty-line-crashes",
                &[(
                    "guess.length() != 4",
                    "guess.charAt(0) == '#' || guess.length() != 4",
                )],
                "bad-length",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn what_is_hidden_or_unreadable_is_left_to_a_person() {
    assert_judged(
        "",
        &TALK,
        &[
            ("eleven-tries", &[("n < 12", "n < 11")], "win? loss"),
            ("no-limit", &[("n < 12", "true")], "loss reveal?"),
            ("unlabelled", &[(FEEDBACK, r#"b + " " + w"#)], "feedback?"),
            (
                "roman",
                &[(
                    FEEDBACK,
                    r#""right: " + "- I II III IV".split(" ")[b] + ", misplaced: " + "- I II III IV".split(" ")[w]"#,
                )],
                "feedback?",
            ),
            (
                "swallows-a-guess",
                &[(
                    "/* opening */",
                    r#"System.out.print("Guess my word: "); in.nextLine();"#,
                )],
                "feedback? win? loss? bad-length?",
            ),
            (
                "only-shows-the-word",
                &[("You lost. It was ", "The word was:\\n")],
                "loss?",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn two_mistakes_cost_two_groups() {
    let hides = (r#". It was " + secret"#, r#"""#);
    assert_judged(
        "",
        &TALK,
        &[
            (
                "hides-and-miscounts",
                &[hides, ("else if", "if")],
                "feedback reveal",
            ),
            (
                "hides-and-never-wins",
                &[hides, ("b == 4", "guess == secret")],
                "win reveal",
            ),
            (
                "miscounts-and-never-wins",
                &[("else if", "if"), ("b == 4", "guess == secret")],
                "feedback win",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn an_exercise_can_pin_the_rule_and_teach_the_judge_words() {
    let french = [
        (FEEDBACK, r#"b + " bien placés, " + w + " mal placés""#),
        ("You lost. It was", "Perdu. C'était"),
    ];
    assert_judged("", &TALK, &[("french", &french, "feedback?")]);
    let words =
        "words = { right-place = ['bien placé*'], wrong-place = ['mal placé*'], lost = ['perdu'] }";
    assert_judged(words, &TALK, &[("french", &french, "")]);
    assert_judged(
        "scoring = 'board-game'",
        &["feedback"],
        &[("each-letter", &[], "feedback")],
    );
}

#[test]
fn an_exercise_can_have_digits_repeats_and_fewer_tries() {
    let digits = [
        ("ABCDEFGH", "12345"),
        ("pool.deleteCharAt(drawn);", ""),
        ("n < 12", "n < 8"),
    ];
    let no_repeats = [digits[0], digits[2]];
    let demands = [&TALK[..], &["valid-secret", "uniform", "draws"]].concat();
    assert_judged(
        "alphabet = '12345'\nrepeats = true\ntries = 8",
        &demands,
        &[
            ("right", &digits, ""),
            ("no-repeats", &no_repeats, "uniform"),
        ],
    );
}

#[test]
fn a_secret_that_is_invalid_for_one_sequence_of_draws_is_found() {
    let change = [
        ("ABCDEFGH", "ABCDE"),
        (
            "/* opening */",
            r#"if (secret.equals("BEAD")) secret = "BEAT";"#,
        ),
    ];
    let submissions = assert_judged(
        "alphabet = 'ABCDE'",
        &["feedback", "valid-secret"],
        &[("beat", &change, "valid-secret")],
    );
    super::assert_holds(&submissions.to_string(), &["BEAT", "--draws 1,3,0,1"]);
}
