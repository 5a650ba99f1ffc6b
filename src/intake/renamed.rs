//! How platforms change the names of files.

use lazy_regex::{Lazy, Regex, lazy_regex};

use crate::model::Platform;

pub static ILIAS_LATE: Lazy<Regex> =
    lazy_regex!("(?i)^(?:late[ _]submission|versp(?:ä|ae|_+)tete[ _]abgabe)[ _]-[ _]");
static ILIAS_COUNTER: Lazy<Regex> = lazy_regex!(r"[ _]\([0-9]+\)\.");
static CANVAS_COUNTER: Lazy<Regex> =
    lazy_regex!(r"^([^.]+?)-(?:[1-9]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.");

/// The name that a file had before the platform changed it, if it looks changed.
pub fn original_name(platform: Platform, name: &str) -> Option<String> {
    let on_time = ILIAS_LATE.replace(name, "");
    let original = match platform {
        Platform::Moodle => return None,
        Platform::Canvas => CANVAS_COUNTER.replace(name, "$1."),
        Platform::Ilias => ILIAS_COUNTER.replace(&on_time, "."),
    };
    (original != name).then(|| original.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Platform::{Canvas, Ilias};

    #[test]
    fn counters_and_late_marks_are_taken_off() {
        for (platform, name, original) in [
            (Ilias, "Verspätete Abgabe - Main (2).java", "Main.java"),
            (Ilias, "Late Submission - a.py", "a.py"),
            (Canvas, "Main-1.java", "Main.java"),
            (Canvas, "a-b-2.test.py", "a-b.test.py"),
            (Canvas, "a-0b8c1d2e-1111-4222-8333-0123456789ab.c", "a.c"),
        ] {
            assert_eq!(original_name(platform, name).unwrap(), original);
        }
        assert_eq!(original_name(Canvas, "sheet-2026.c"), None);
    }
}
