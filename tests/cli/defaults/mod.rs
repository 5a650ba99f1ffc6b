//! What happens when no option is set. Each wrong program stands beside the nearest right one.

mod bundles;
mod class;
mod endings;
mod exports;
mod texts;

use crate::support::check_one;

/// The verdict of a Python program in one case with these `keys`.
fn verdict(keys: &str, python: &str) -> String {
    let graded = check_one(&format!("[[case]]\nname = 'a'\n{keys}"), "main.py", python);
    graded.verdicts()[0].to_owned()
}
