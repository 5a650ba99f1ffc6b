use super::*;

/// The verdicts of Mastermind's two rules on a class with this `main` and these other members.
#[track_caller]
fn expect_game(main: &str, members: &str, do_while: Verdict, leaves: Verdict) {
    let code =
        format!("class Main {{ public static void main(String[] args) {{ {main} }} {members} }}");
    expect(DO_WHILE, "java", &[(&code, do_while)]);
    expect(BREAK, "java", &[(&code, leaves)]);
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
fn a_loop_that_offers_another_game_may_count_the_games() {
    let game = "int n = 0; do { n++; if (won(IO.readLine())) break; } while (n < 12);";
    for round in [game, "play();"] {
        let round = format!("{round} games++; if (games > 1) brag();");
        for main in [
            format!("while (on) {{ {round} on = yes(IO.readLine()); }}"),
            format!("while (true) {{ {round} if (no(IO.readLine())) return; }}"),
            format!("while (yes(IO.readLine())) {{ {round} }}"),
        ] {
            expect_game(
                &main,
                &format!("int games; void play() {{ {game} }}"),
                Passed,
                Passed,
            );
        }
    }
    let game = "for (int n = 0; n < 12 && !won; n++) { won = won(IO.readLine()); }";
    let main = format!(
        "int games = 0; do {{ {game} games++; if (no(IO.readLine())) break; }} while (true);"
    );
    expect_game(&main, "", RuleViolation, RuleViolation);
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
    expect_game(
        &game("if (!won && n == 12) break;"),
        "",
        Passed,
        NeedsReview,
    );
    expect_game(&game("if (won && n <= 12) break;"), "", Passed, Passed);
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
