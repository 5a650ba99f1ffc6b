//! Finds the classes that can't remember anything, so that a kept JVM need not load them for each run.

use super::class_file::{ClassFile, Constant, FINAL, PRIVATE, PUBLIC, STATIC};

/// The names of those that can serve all runs, beside the others' new copies.
pub fn lasting_classes<'a>(classes: &'a [ClassFile]) -> Vec<&'a str> {
    if classes.iter().all(is_stateless) {
        return classes.iter().map(ClassFile::name).collect();
    }
    // It stays in a class loader of its own, from which it can't see the others, nor they into its package.
    let can_stand_apart = |class: &&ClassFile| {
        let mut others = classes.iter().filter(|other| other.name() != class.name());
        is_stateless(class) && is_open(class) && !others.any(|other| mentions(class, other.name()))
    };
    let apart = classes.iter().filter(can_stand_apart);
    apart.map(ClassFile::name).collect()
}

/// Without an initialiser, a static field that is final is a constant.
fn is_stateless(class: &ClassFile) -> bool {
    let is_variable = |flags: &u16| flags & (STATIC | FINAL) == STATIC;
    !class.field_flags.iter().any(is_variable)
        && class.methods.iter().all(|method| method.name != "<clinit>")
}

/// Whether nothing in it is for its package only.
fn is_open(class: &ClassFile) -> bool {
    let methods = class.methods.iter().map(|method| &method.flags);
    let mut members = methods.chain(&class.field_flags);
    class.flags() & PUBLIC != 0 && members.all(|flags| flags & (PUBLIC | PRIVATE) != 0)
}

fn mentions(class: &ClassFile, name: &str) -> bool {
    let has_it =
        |constant: &Constant| matches!(constant, Constant::Text(text) if text.contains(name));
    class.constants.iter().any(has_it)
}
