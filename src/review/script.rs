//! The page's script, and the words that it shows.

use itertools::Itertools;
use lazy_regex::regex;
use serde_json::Value;

use crate::report::html::script::{DIALOG, DOM, PLACE, SPELLING, TABLE, join};
use crate::words::Lang;

/// Each follows those that it imports.
const MODULES: [&str; 31] = [
    DOM,
    SPELLING,
    PLACE,
    TABLE,
    DIALOG,
    include_str!("scripts/words.js"),
    include_str!("scripts/state.js"),
    include_str!("scripts/storage.js"),
    include_str!("scripts/drafts.js"),
    include_str!("scripts/server.js"),
    include_str!("scripts/view/patch.js"),
    include_str!("scripts/view/parts.js"),
    include_str!("scripts/view/student.js"),
    include_str!("scripts/view/editor.js"),
    include_str!("scripts/view/notice.js"),
    include_str!("scripts/view/tray.js"),
    include_str!("scripts/view/sight.js"),
    include_str!("scripts/view/overview.js"),
    include_str!("scripts/loading.js"),
    include_str!("scripts/saving.js"),
    include_str!("scripts/undo.js"),
    include_str!("scripts/points.js"),
    include_str!("scripts/comments.js"),
    include_str!("scripts/handover.js"),
    include_str!("scripts/team.js"),
    include_str!("scripts/groups.js"),
    include_str!("scripts/stray.js"),
    include_str!("scripts/word.js"),
    include_str!("scripts/keys.js"),
    include_str!("scripts/buttons.js"),
    include_str!("scripts/main.js"),
];

/// The variables that the script fills in itself.
const VARIABLES: [&str; 8] = [
    "what", "name", "mark", "cause", "count", "value", "max", "port",
];

pub fn script() -> String {
    join(&MODULES)
}

/// The message `marking-ID` for each `say("ID")` in the script.
pub fn words(lang: Lang) -> Value {
    let kept = Value::from_iter(VARIABLES.map(|name| (name, format!("{{{name}}}"))));
    let script = script();
    let calls = regex!(r#"\bsay\(\s*"([\w-]+)""#).captures_iter(&script);
    let ids = calls.map(|call| call[1].to_owned()).unique();
    Value::from_iter(ids.map(|id| (id.clone(), lang.say(&format!("marking-{id}"), &kept))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_gets_its_words_with_their_variables_left_in() {
        for lang in [Lang::En, Lang::De] {
            assert!(words(lang)["saved"].as_str().unwrap().contains("{what}"));
        }
    }

    #[test]
    fn no_two_modules_define_one_name() {
        let script = script();
        let definition = regex!(r"(?m)^(?:export )?(?:async )?(?:function|const|let|class) (\w+)");
        let names = definition
            .captures_iter(&script)
            .map(|found| found[1].to_owned());
        assert_eq!(names.duplicates().collect_vec(), [""; 0]);
    }
}
