//! Code that compiles and links only if a program has a certain declaration.

use lazy_regex::{regex_is_match, regex_replace_all};

use crate::source::Declaration;

/// What stands for the class in a probe.
const CLASS: &str = "testat_class";

pub fn of_class(class: &str) -> String {
    format!("typedef {class} {CLASS}; (void)sizeof({CLASS})")
}

/// The program has what is `wanted` if any of them builds. `class` is empty for a function that belongs to none.
pub fn of_member(wanted: &Declaration, class: &str, is_cpp: bool) -> Vec<String> {
    let Declaration {
        before,
        name,
        after,
        ..
    } = wanted;
    let parameters = regex_replace_all!(
        r"\s*=\s*(?:[^,(){}]|\([^()]*\)|\{[^{}]*\})+",
        wanted.parameters,
        ""
    );
    let named = |name: &str| format!("{before} {name}{parameters} {after}");
    let typed = format!("typedef {};", named("testat_type"));
    let pointer_to = |target: &str| {
        format!("{typed} testat_type *volatile testat_pointer = &{target}; (void)testat_pointer")
    };
    if class.is_empty() {
        return vec![pointer_to(name)];
    }
    let probes = if let Some(parent) = wanted.parent() {
        vec![format!("{parent} *testat_pointer = ({CLASS} *)0")]
    } else if !is_cpp {
        vec![pointer_to(&format!("(({CLASS} *)0)->{name}"))]
    } else if wanted.is_static {
        vec![pointer_to(&format!("{CLASS}::{name}"))]
    } else if parameters.is_empty() {
        vec![format!(
            "{typed} testat_type {CLASS}::*testat_pointer = &{CLASS}::{name}"
        )]
    } else if name.starts_with('~') {
        let is_virtual = format!(
            "static_assert(__has_virtual_destructor({CLASS}) || !{}, \"\")",
            wanted.is_virtual
        );
        vec![format!(
            "{is_virtual}; testat_values::testat_some<{CLASS}>().{CLASS}::~{CLASS}()"
        )]
    } else if before.is_empty() && !name.starts_with("operator") {
        of_constructor(&parameters)
    } else {
        // A method that promises to change nothing will do for one that does not promise it.
        let stricter = (!after.contains("const")).then(|| format!("const {after}"));
        let afters = [after.to_string()].into_iter().chain(stricter);
        afters
            .map(|after| of_method(wanted, &parameters, &after))
            .collect()
    };
    Vec::from_iter(
        probes
            .iter()
            .map(|probe| format!("typedef {class} {CLASS}; {probe}")),
    )
}

/// The compiler writes these itself, so only the source can tell whether the student has.
pub fn is_left_to_compiler(wanted: &Declaration, class: &str, code: &str) -> bool {
    let plain = |text: &str| regex_replace_all!(r"\bconst\b|<[^()]*>|\s", text, "").into_owned();
    let code = plain(code);
    let parameters = plain(wanted.parameters);
    let copies = parameters.starts_with(&format!("({class}&")) && !parameters.contains(',');
    let moves = if parameters.contains("&&") { "&&" } else { "&" };
    let is_written = |start: &str| {
        let mut rests = code.split(start).skip(1);
        rests.any(|rest| !rest.starts_with('&') && !regex_is_match!(r"^\w*\)=delete", rest))
    };
    match plain(wanted.name).as_str() {
        name if name.starts_with('~') => !code.contains(&format!("~{class}(")),
        name if copies && (name == class || name == "operator=") => {
            !is_written(&format!("{name}({class}{moves}"))
        }
        _ => false,
    }
}

/// The second is for a class of which there can be no object.
fn of_constructor(parameters: &str) -> Vec<String> {
    let arguments = arguments(parameters);
    vec![
        format!("(void)new {CLASS}({arguments})"),
        format!(
            "static_assert(__is_abstract({CLASS}), \"\"); struct testat_heir : {CLASS} {{ testat_heir() : {CLASS}({arguments}) {{}} }}"
        ),
    ]
}

fn of_method(wanted: &Declaration, parameters: &str, after: &str) -> String {
    let Declaration { before, name, .. } = wanted;
    let result = if before.is_empty() {
        name.trim_start_matches("operator")
    } else {
        before
    };
    let mut probe = format!(
        "typedef {result} testat_type{parameters} {after}; testat_type {CLASS}::*testat_pointer = &{CLASS}::{name};"
    );
    if wanted.is_virtual {
        probe += &format!(
            "struct testat_heir : {CLASS} {{ {before} {name}{parameters} {after} override {{ __builtin_trap(); }} }};"
        );
    }
    // The address of a virtual method does not need its body, and a call by its full name does.
    probe
        + &match wanted.is_pure {
            true => format!("static_assert(__is_abstract({CLASS}), \"\")"),
            false => format!(
                "(void)testat_values::testat_some<{CLASS}>().{CLASS}::{name}({})",
                arguments(parameters)
            ),
        }
}

fn arguments(parameters: &str) -> String {
    let inside = parameters[1..parameters.len() - 1].trim();
    let mut depth = 0;
    let is_separator = |letter: &char| {
        depth += i32::from("<(".contains(*letter)) - i32::from(">)".contains(*letter));
        depth == 0 && *letter == ','
    };
    let count =
        inside.chars().filter(is_separator).count() + usize::from(!["", "void"].contains(&inside));
    let argument = |number| {
        format!("testat_values::testat_argument<{number}, void{parameters}>::testat_get()")
    };
    Vec::from_iter((0..count).map(argument)).join(", ")
}
