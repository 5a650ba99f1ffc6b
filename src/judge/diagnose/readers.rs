//! The program that works when a person types, and fails when its input comes at once.

use crate::model::{Feed, Run, Setup};
use crate::runner::Program;
use crate::toolchain::code_only;

/// Each line costs a wait in the second run.
const MOST_LINES: usize = 50;

/// The source only raises the suspicion. The proof is a run that `passes` when it is fed line by line.
pub fn has_several_readers(
    program: &mut Program,
    setup: &Setup,
    passes: impl Fn(&Run) -> bool,
) -> bool {
    let lines = setup
        .stdin
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .count();
    if program.language_name() != "java"
        || setup.feed != Feed::All
        || !(2..=MOST_LINES).contains(&lines)
    {
        return false;
    }
    let code: String = program
        .own_files()
        .iter()
        .map(|file| code_only(&file.text()))
        .collect();
    let by_lines = || Setup {
        feed: Feed::Lines,
        ..setup.clone()
    };
    may_open_input_twice(&code) && program.run(&by_lines()).is_ok_and(|run| passes(&run))
}

/// One reader is safe as a static field, or at the top level of `main`.
fn may_open_input_twice(code: &str) -> bool {
    let mut uses = code
        .match_indices("System.in")
        .map(|(start, _)| &code[..start]);
    let (Some(before), None) = (uses.next(), uses.next()) else {
        return code.contains("System.in");
    };
    let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default();
    let is_in_main = before
        .rsplit_once(" main")
        .is_some_and(|(_, body)| body.matches('{').count() == body.matches('}').count() + 1);
    let is_made_once = statement.contains("static ") || (is_in_main && statement.contains('='));
    !is_made_once
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_reader_for_the_whole_run_raises_no_suspicion() {
        for (code, is_suspect) in [
            (
                "class A { void main() { var in = new Scanner(System.in); } }",
                false,
            ),
            (
                "class A { static Scanner in = new Scanner(System.in); }",
                false,
            ),
            ("class A { void main() { } }", false),
            (
                "class A { void main() { for (;;) { var in = new Scanner(System.in); } } }",
                true,
            ),
            (
                "class A { static int read() { return new Scanner(System.in).nextInt(); } }",
                true,
            ),
            (
                "class A { void main() { a = new Scanner(System.in); b = new Scanner(System.in); } }",
                true,
            ),
        ] {
            assert_eq!(may_open_input_twice(code), is_suspect, "{code}");
        }
    }
}
