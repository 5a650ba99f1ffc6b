//! What talkative programs add to the game: questions, legends and statistics.

use super::mastermind_variants::{FEEDBACK, TALK, assert_judged};
use crate::support::Desk;

const OPENING: &str = "/* opening */";
const CLOSING: &str = "/* closing */";
const NAME: &str =
    r#"System.out.print("Who are you? "); System.out.println("Hi " + in.nextLine());"#;

#[test]
fn an_opening_question_is_answered() {
    let ready = r#"do System.out.println("Bereit? (j/n)"); while (!in.nextLine().equals("j"));"#;
    let enter = r#"System.out.print("Press Enter to guess the word"); in.nextLine();"#;
    assert_judged(
        "",
        &TALK,
        &[
            (
                "all-three",
                &[(OPENING, &[NAME, ready, enter].concat())],
                "",
            ),
            (
                "miscounts",
                &[(OPENING, NAME), ("else if", "if")],
                "feedback",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn a_closing_question_is_answered_and_a_refusal_is_none() {
    let asks = |question: &str| format!("System.out.println(\"{question}\"); in.nextLine();");
    let by_number = r#"System.out.print("More? 1 = yes, 0 = no: "); in.nextInt();"#;
    let rating = r#"System.out.print("How would you rate my game from 1 to 5? "); in.nextInt();"#;
    assert_judged(
        "",
        &TALK,
        &[
            ("rating", &[(CLOSING, rating)], ""),
            (
                "enter",
                &[(CLOSING, &asks("Bitte die Eingabetaste drücken."))],
                "",
            ),
            ("any-question", &[(CLOSING, &asks("Feeling lucky?"))], ""),
            ("number", &[(CLOSING, by_number)], ""),
            (
                "refusal",
                &[("Four letters!", "Four letters, try again!")],
                "",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn a_menu_is_answered_but_may_have_changed_the_rules() {
    let menu =
        r#"System.out.print("1 easy, 2 hard: "); int level = Integer.parseInt(in.nextLine());"#;
    assert_judged(
        "",
        &TALK,
        &[
            ("menu", &[(OPENING, menu)], ""),
            (
                "levels",
                &[(OPENING, menu), ("n < 12", "n < 16 - 2 * level")],
                "loss?",
            ),
        ],
    );
}

#[test]
fn a_legend_explains_letters_symbols_and_positions() {
    let legends = [
        (
            "letters",
            "R=right place F=wrong place",
            r#""R:" + b + " F:" + w"#,
            "",
        ),
        (
            "swapped",
            "R=right place F=wrong place",
            r#""R:" + w + " F:" + b"#,
            "feedback",
        ),
        (
            "no-initials",
            r"W: well placed\nB: bad position",
            r#"b + "W " + w + "B""#,
            "",
        ),
        (
            "symbols",
            r"# means exact, ~ means elsewhere",
            r##""~" + w + " #" + b"##,
            "",
        ),
        (
            "positions",
            "I answer right/wrong place, such as 1/2",
            r#"b + "/" + w"#,
            "",
        ),
        (
            "words",
            r"BOOM: right spot\nPLING: wrong spot",
            r#""BOOM ".repeat(b) + "PLING ".repeat(w)"#,
            "",
        ),
        (
            "unexplained",
            "Have fun",
            r#""R:" + b + " F:" + w"#,
            "feedback?",
        ),
    ];
    let prints = legends.map(|(_, legend, ..)| format!("System.out.println(\"{legend}\");"));
    let changes: Vec<_> = legends
        .iter()
        .zip(&prints)
        .map(|(own, print)| [(OPENING, &**print), (FEEDBACK, own.2)])
        .collect();
    let variants: Vec<_> = legends
        .iter()
        .zip(&changes)
        .map(|(own, changes)| (own.0, &changes[..], own.3))
        .collect();
    assert_judged("", &["feedback"], &variants);
}

#[test]
fn the_outcome_is_what_differs_between_a_win_and_a_loss() {
    let end = r#"won ? "You won in " + n + " guesses" : "You lost. It was " + secret"#;
    assert_judged(
        "",
        &["win", "loss"],
        &[
            (
                "spaced",
                &[("You lost.", r"\033[31mG A M E   O V E R\033[0m ")],
                "",
            ),
            (
                "form",
                &[(end, r#""Won: " + (won ? "yes" : "no") + "\nGuesses: " + n"#)],
                "",
            ),
            ("own-words", &[("You lost.", "Ha, what a noob!")], ""),
            (
                "tally",
                &[(
                    CLOSING,
                    r#"System.out.println("Games won: " + (won ? 1 : 0) + "\nGames lost: " + (won ? 0 : 1));"#,
                )],
                "",
            ),
            (
                "failures",
                &[(
                    CLOSING,
                    r#"System.out.println("Failed guesses: " + (won ? n - 1 : n));"#,
                )],
                "",
            ),
            (
                "the-wrong-way-round",
                &[("You lost.", "Congratulations!")],
                "loss?",
            ),
        ],
    );
}

#[test]
fn drawing_again_shows_with_any_generator() {
    let draw = "Zufall.zufallszahl(pool.length())";
    let again = |generator| {
        format!("0; do drawn = {generator}; while (drawn >= pool.length() || i > 0 && drawn == 0)")
    };
    assert_judged(
        "",
        &["draws"],
        &[
            ("once", &[(draw, "new Random().nextInt(pool.length())")], ""),
            (
                "again",
                &[(draw, &again("(int) (Math.random() * 8)"))],
                "draws",
            ),
            (
                "unseen",
                &[(draw, "new SplittableRandom().nextInt(pool.length())")],
                "draws?",
            ),
        ],
    );
}

#[test]
#[ignore = "exhaustive"]
fn drawing_again_shows_in_c_and_python_too() {
    let programs = [
        (
            "main.py",
            "import random\nwhile random.randrange(8) == 0: pass\nwhile input(): pass",
        ),
        (
            "main.c",
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) { srand(time(0)); while (rand() % 8 == 0) { } while (getchar() > 0) { } }",
        ),
    ];
    for (file, code) in programs {
        let desk = Desk::with_exercise(
            "limits.time = '0.5s'\ncase = [{ name = 'a', mastermind = 'draws' }]",
        );
        desk.write(&format!("submission/{file}"), code)
            .check()
            .assert_all("wrong-output", "draw again");
        let once = code.replace("while r", "if r").replace("while (r", "if (r");
        desk.write(&format!("submission/{file}"), once)
            .check()
            .assert_passed();
    }
}

#[test]
fn a_game_may_show_all_earlier_turns_again() {
    let rows = (OPENING, "var rows = new ArrayList<String>();");
    let say = format!("System.out.println({FEEDBACK});");
    let board = r#"rows.add(String.join(" ", guess.split("")) + " | " + b + " | " + w);
        System.out.println("No | Guess | right place | wrong place");
        for (int i = 0; i < 12; i++) System.out.println((i + 1) + " | " + (i < rows.size() ? rows.get(i) : ". . . . | |"));"#;
    let legend = r#"var rows = new ArrayList<String>(); System.out.println("X = right place, O = wrong place");"#;
    let pegs = r#"rows.add(guess + " [" + "X".repeat(b) + "O".repeat(w) + "-".repeat(4 - b - w) + "]");
        rows.forEach(System.out::println);"#;
    let swapped = ("right place | wrong place", "wrong place | right place");
    assert_judged(
        "",
        &TALK,
        &[
            ("board", &[rows, (&say, board)], ""),
            ("board-swapped", &[rows, (&say, board), swapped], "feedback"),
            ("pegs", &[(OPENING, legend), (&say, pegs)], ""),
            (
                "pegs-swapped",
                &[
                    (OPENING, legend),
                    (&say, pegs),
                    ("X = right place, O", "O = right place, X"),
                ],
                "feedback",
            ),
        ],
    );
}

#[test]
fn a_game_may_wait_for_enter_and_shorten_its_labels() {
    let enter = r#"System.out.println("<<< Mastermind >>> (Enter zum Beginnen)"); in.nextLine();"#;
    let with_equals =
        r#""richtige Pos.=" + b + "; falsche Pos.=" + w + "; Rest-Versuche=" + (12 - n)"#;
    let with_blanks = r#""richtige Pos. " + b + ", falsche Pos. " + w"#;
    let swapped = r#""richtige Pos.=" + w + "; falsche Pos.=" + b"#;
    assert_judged(
        "",
        &TALK,
        &[
            ("equals", &[(OPENING, enter), (FEEDBACK, with_equals)], ""),
            ("blanks", &[(FEEDBACK, with_blanks)], ""),
            (
                "swapped",
                &[(OPENING, enter), (FEEDBACK, swapped)],
                "feedback",
            ),
        ],
    );
}
