//! Writes the program that takes the steps of call cases.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::LazyLock;

use itertools::Itertools;
use lazy_regex::{regex, regex_captures};
use regex::bytes::RegexSet;

use crate::model::{Language, Statement, Syntax};
use crate::runtime::sources::Sources;
use crate::source::outline;

/// The compiler is told that each step stands in a file of its own, whose name begins with this.
pub const STEP: &str = "testat-step-";
/// No step is to blame for what follows this line.
const IN_MAIN: &str = "#line 1 \"testat-main\"\n";

/// What steps can use without saying so, by header.
const LIBRARY: [(&str, &str); 6] = [
    ("stdbool.h", "bool true false"),
    ("stdint.h", r"u?int\d+_t U?INT\d+_M\w+ SIZE_MAX"),
    ("limits.h", r"U?(INT|LONG|LLONG|CHAR|SHRT)_M\w+"),
    (
        "stdio.h",
        r"\w*printf \w*scanf f?puts fgets putchar fopen fclose FILE EOF std(in|out|err)",
    ),
    (
        "stdlib.h",
        "[mc]alloc realloc free l?abs ato[ifl] qsort s?rand",
    ),
    (
        "string.h",
        r"str(len|n?cmp|n?cpy|n?cat|r?chr|str|dup) mem(cmp|cpy|set|move)",
    ),
];
const LIBRARY_OF_CPP: [(&str, &str); 20] = [
    ("string", "string to_string"),
    ("string_view", "string_view"),
    ("vector", "vector"),
    ("array", "array"),
    ("list", "list"),
    ("deque", "deque"),
    ("map", "(multi)?map"),
    ("set", "(multi)?set"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("stack", "stack"),
    ("queue", "(priority_)?queue"),
    ("optional", "optional nullopt"),
    ("memory", r"(unique|shared)_ptr make_(unique|shared)"),
    (
        "algorithm",
        "sort reverse find(_if)? count(_if)? equal is_sorted",
    ),
    ("functional", "function less greater"),
    ("iostream", "cout cin cerr endl"),
    ("sstream", "[io]?stringstream"),
    ("utility", "move swap pair make_pair"),
    ("cmath", "sqrt pow fabs isnan"),
];

/// One pattern for each header of C, and then of C++.
static LIBRARY_NAMES: LazyLock<RegexSet> = LazyLock::new(|| {
    let names = LIBRARY
        .iter()
        .chain(&LIBRARY_OF_CPP)
        .map(|(_, names)| names.replace(' ', "|"));
    RegexSet::new(names.map(|names| format!(r"(?-u)\b({names})\b")))
        .expect("the built-in names are valid")
});

/// The names that the code under test has taken.
#[derive(PartialEq)]
pub struct OwnNames {
    macros: BTreeSet<String>,
    definitions: BTreeSet<String>,
}

impl OwnNames {
    pub fn of(sources: &Sources, language: &Language) -> Self {
        let mut macros = BTreeSet::new();
        let mut definitions = BTreeSet::new();
        for file in sources.files().filter(|file| language.reads(&file.path)) {
            let text = file.text();
            // One that starts with `_` is a setting for the standard library.
            let defined = regex!(r"#[ \t]*define[ \t]+([a-zA-Z]\w*)").captures_iter(&text);
            macros.extend(defined.map(|found| found[1].to_owned()));
            let outline = outline(language.syntax, &text);
            let at_top = outline.definitions.iter().filter(|own| own.class.is_none());
            definitions.extend(at_top.map(|own| own.name.clone()));
        }
        macros.remove("NDEBUG");
        Self {
            macros,
            definitions,
        }
    }
}

/// What stands before the steps.
#[derive(PartialEq)]
pub struct Prelude {
    pub paths: Vec<String>,
    /// Whether the standard headers that the steps need follow. A student may use one of their names for something else.
    pub has_library: bool,
    pub names: Rc<OwnNames>,
}

/// Each of the `cases` has the number by which the program's argument asks for it.
pub fn program(prelude: &Prelude, cases: &[(usize, &[Statement])], language: &Language) -> String {
    let is_cpp = language.syntax == Some(Syntax::Cpp);
    let mut code = String::new();
    for path in &prelude.paths {
        code += &format!("#include \"{path}\"\n");
    }
    let steps = cases.iter().flat_map(|(_, steps)| *steps).collect_vec();
    // A macro such as `N` or `size` would garble the headers that follow.
    for name in &prelude.names.macros {
        code += &format!("#pragma push_macro(\"{name}\")\n#undef {name}\n");
    }
    if prelude.has_library {
        let words = steps.iter().map(|step| &step.code).join("\n");
        for header in headers_for(&words, &prelude.names, is_cpp) {
            code += &format!("#include <{header}>\n");
        }
    }
    if steps.iter().any(|step| step.wants_text) {
        code += "#define TESTAT_SHOWS\n";
    }
    code += "#include \"testat_values.h\"\n";
    // Contest code often defines `int` as `long long`, which `main` can't take.
    for name in prelude.names.macros.iter().filter(|name| *name != "int") {
        code += &format!("#pragma pop_macro(\"{name}\")\n");
    }
    let mut choices = String::new();
    for (number, steps) in cases {
        let mut body = body(*number, steps);
        // Each function costs the compiler time, so only a case that needs one gets its own.
        if is_cpp || !steps.iter().all(|step| is_plain(step, &prelude.names)) {
            code += &format!("TESTAT_CASE testat_case_{number}(void) {{\n{body}}}\n");
            body = format!("testat_case_{number}();\n");
        }
        choices += &format!("case {number}: {body}{IN_MAIN}break;\n");
    }
    code + &format!(
        "{IN_MAIN}TESTAT_UNOPTIMISED int main(int testat_count, char **testat_arguments) {{
            switch (testat_begin_calls(testat_count, testat_arguments)) {{\n{choices}}}
            return 0;
        }}\n"
    )
}

/// The `steps` of the case with this `number`, as one block.
fn body(number: usize, steps: &[Statement]) -> String {
    let mut code = "TESTAT_TRY {\n".to_owned();
    for (index, step) in steps.iter().enumerate() {
        code += &format!("#line 1 \"{STEP}{number}-{index}\"\n{}\n", statement(step));
    }
    code + "} TESTAT_CATCH\n"
}

/// Whether a `step` in C takes a value from one of the student's functions, and passes it only literals.
/// Such a step needs next to no room on the stack, so it takes none away from other cases in `main`.
fn is_plain(step: &Statement, names: &OwnNames) -> bool {
    let call = regex_captures!(
        r#"^(\w+)\s*\((?:[-,\s]|\d[\w.]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')*\)$"#,
        &step.code
    );
    let is_function = |name| names.definitions.contains(name) && !names.macros.contains(name);
    step.is_call && step.wants_value && call.is_some_and(|(_, name)| is_function(name))
}

/// Whether a linker's `log` names the function of the case with this `number`, as it does where that uses what is missing.
pub fn is_named_in(log: &str, number: usize) -> bool {
    let mut named = regex!(r"testat_case_(\d+)").captures_iter(log);
    named.any(|found| found[1].parse() == Ok(number))
}

/// The case and the step that the compiler means by this `file`.
pub fn step_in(file: &str) -> Option<(usize, usize)> {
    let (case, step) = file.strip_prefix(STEP)?.split_once('-')?;
    Some((case.parse().ok()?, step.parse().ok()?))
}

/// Without these, the compiler would work out `strlen("abc")` itself, and never call the student's own.
pub fn flags(prelude: &Prelude, cases: &[&[Statement]]) -> Vec<String> {
    let steps = cases.iter().copied().flatten();
    let words = steps.flat_map(|step| regex!(r"(?-u)\w+").find_iter(&step.code));
    let own = words
        .map(|word| word.as_str())
        .filter(|word| prelude.names.definitions.contains(*word));
    own.unique()
        .map(|name| format!("-fno-builtin-{name}"))
        .collect()
}

/// Whether a step's `error` may come from the standard headers that the `prelude` leaves out.
pub fn may_lack_library(prelude: &Prelude, error: &str) -> bool {
    if prelude.has_library {
        return false;
    }
    error.contains("'std'") || !headers_for(error, &prelude.names, true).is_empty()
}

fn headers_for(code: &str, names: &OwnNames, is_cpp: bool) -> Vec<&'static str> {
    // After `using namespace std`, the library's `stack` would clash with the student's.
    let code = regex!(r"(std\s*::\s*)?\w+")
        .find_iter(code)
        .map(|word| word.as_str());
    let code = code
        .filter(|word| !names.definitions.contains(*word))
        .join(" ");
    let known = LIBRARY
        .iter()
        .chain(LIBRARY_OF_CPP.iter().filter(|_| is_cpp));
    let used = LIBRARY_NAMES.matches(code.as_bytes());
    let headers = known.enumerate().filter(|(index, _)| used.matched(*index));
    headers.map(|(_, (header, _))| *header).collect()
}

/// Each line break ends a comment in the step's code.
fn statement(step: &Statement) -> String {
    let code = &step.code;
    if !step.is_call {
        return format!("{code}\n; testat_returned(0, 0);");
    }
    let wanted = format!(
        "{}, {}",
        u8::from(step.wants_value),
        u8::from(step.wants_text)
    );
    let work = if !step.wants_value && !step.wants_text {
        format!("(void)({code}\n);")
    } else if let Some(described) = described(code) {
        described
    } else if step.wants_value {
        format!(
            "TESTAT_HOLD(testat_result, ({code}\n)); TESTAT_VALUE(testat_result); TESTAT_TEXT(testat_result);"
        )
    } else {
        format!("TESTAT_HOLD(testat_result, ({code}\n)); TESTAT_ONLY_TEXT(testat_result);")
    };
    format!("TESTAT_TRY {{ {work} testat_returned({wanted}); }} TESTAT_CATCH")
}

/// The code for `ARRAY(pointer, length)`, `FIELDS(value, x, y)` and `ARRAY(pointer, length, x, y)`.
fn described(code: &str) -> Option<String> {
    let (_, form, list) = regex_captures!(r"(?s)^(ARRAY|FIELDS)\s*\((.*)\)$", code)?;
    Some(match (form, &arguments(list)?[..]) {
        ("ARRAY", [pointer, length, fields @ ..]) => format!(
            "TESTAT_HOLD(testat_items, ({pointer})); long testat_length = (long)({length}); long testat_at; \
             if (testat_items == 0) {{ testat_null(); }} else {{ testat_open_list(\"array\"); \
             for (testat_at = 0; testat_at < testat_length && testat_has_room(); testat_at++) {{ {} }} testat_close(); }}",
            fields_of("testat_items[testat_at]", fields)
        ),
        ("FIELDS", [value, fields @ ..]) if !fields.is_empty() => format!(
            "TESTAT_HOLD(testat_result, ({value})); {}",
            fields_of("testat_result", fields)
        ),
        _ => return None,
    })
}

/// Without any `fields`, the value itself.
fn fields_of(value: &str, fields: &[&str]) -> String {
    if fields.is_empty() {
        return format!("TESTAT_VALUE({value});");
    }
    let field = |name: &&str| format!("testat_key(\"{name}\"); TESTAT_VALUE({value}.{name});");
    let fields = fields.iter().map(field).join(" ");
    format!("testat_open_map(\"struct\"); {fields} testat_close();")
}

/// `None` unless the brackets in `list` match.
fn arguments(list: &str) -> Option<Vec<&str>> {
    let signs = regex!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[(\[{}\]),]"#);
    let mut all = Vec::new();
    let mut depth = 0usize;
    let mut start = 0;
    for sign in signs.find_iter(list) {
        match sign.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            "," if depth == 0 => {
                all.push(list[start..sign.start()].trim());
                start = sign.end();
            }
            _ => {}
        }
    }
    all.push(list[start..].trim());
    (depth == 0).then_some(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_split_outside_brackets_and_quotes() {
        let list = r#"f("a,)", (int[]){1, 2}), ',' , n"#;
        assert_eq!(
            arguments(list).unwrap(),
            [r#"f("a,)", (int[]){1, 2})"#, "','", "n"]
        );
        assert_eq!(described("ARRAY(a, 1) + ARRAY(b, 2)"), None);
    }

    #[test]
    fn only_a_call_with_literals_is_plain() {
        let names = OwnNames {
            macros: ["twice".to_owned()].into(),
            definitions: ["f".to_owned(), "twice".to_owned()].into(),
        };
        let is_plain_call = |code: &str| {
            let step = Statement {
                code: code.to_owned(),
                is_call: true,
                wants_value: true,
                ..Statement::default()
            };
            is_plain(&step, &names)
        };
        for code in ["f()", "f(-1, 2.5e-3f)", r#"f("a\") {", '\'')"#] {
            assert!(is_plain_call(code), "{code}");
        }
        let others = ["f(g())", "f((int[9]){0})", "f(N)", "f(1).x", "twice(1)"];
        for code in others {
            assert!(!is_plain_call(code), "{code}");
        }
    }

    #[test]
    fn fuzzing_calls_finds_no_panic() {
        crate::fuzz::fuzz_text(&["ARRAY(f(\"ä,\"), n, x)", "FIELDS(*p, y)"], |code| {
            assert!(described(code).is_none_or(|own| own.starts_with("TESTAT_HOLD")));
        });
    }
}
