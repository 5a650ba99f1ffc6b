//! Tells from class files whether a program's behaviour may depend on identity hashes.
//!
//! Those repeat from one new JVM to the next, but not from run to run in a kept one. They decide
//! in which order a `HashMap` gives back keys that are enums, or have no `hashCode` of their own.

use super::class_file::{ClassFile, Constant, Member};

/// Keys whose hashes follow from their values.
const VALUE_KEYS: [&str; 8] = [
    "String",
    "Character",
    "Integer",
    "Long",
    "Short",
    "Byte",
    "Double",
    "Boolean",
];

pub fn may_depend_on_identity_hashes(classes: &[ClassFile]) -> bool {
    let members = || classes.iter().flat_map(ClassFile::members);
    let hashes_an_object = |member: Member| {
        let is_value = member
            .owner
            .strip_prefix("java/lang/")
            .is_some_and(|class| VALUE_KEYS.contains(&class));
        let is_defined = |class: &ClassFile| {
            class.name() == member.owner
                && class.methods.iter().any(|method| method.name == "hashCode")
        };
        member.name == "hashCode"
            && !is_value
            && member.owner != "java/util/Arrays"
            && !classes.iter().any(is_defined)
    };
    members().any(hashes_an_object)
        || members().any(|member| hashes_unseen_keys(&member))
        || ["Map", "Set", "table"].into_iter().any(|kind| {
            members().any(|member| member.owner == format!("java/util/Hash{kind}"))
                && !has_only_value_keys(classes, kind)
        })
}

/// These make a hashed collection that needs no variable, so no signature shows its keys.
fn hashes_unseen_keys(member: &Member) -> bool {
    let copies = member.owner.starts_with("java/util/Hash")
        && member.name == "<init>"
        && member.descriptor.starts_with("(L");
    let collects = member.owner == "java/util/stream/Collectors"
        && ["Set", "Map", "By"]
            .iter()
            .any(|end| member.name.ends_with(end));
    copies || collects
}

/// Reads the generic signatures of fields, methods and local variables, such as `Map<String, …>`.
fn has_only_value_keys(classes: &[ClassFile], kind: &str) -> bool {
    let opening = format!("{kind}<");
    let texts = classes
        .iter()
        .flat_map(|class| &class.constants)
        .filter_map(|constant| match constant {
            Constant::Text(text) => Some(text),
            _ => None,
        });
    let mut keys = texts
        .flat_map(|text| text.split(&opening).skip(1))
        .peekable();
    let is_value = |key: &str| {
        key.strip_prefix("Ljava/lang/")
            .and_then(|rest| rest.split(';').next())
            .is_some_and(|class| VALUE_KEYS.contains(&class))
    };
    keys.peek().is_some() && keys.all(is_value)
}
