//! Finds what somebody meant to type.

pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = super::clip(typed, 100).to_lowercase();
    let likeness = |name: &&str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    known
        .into_iter()
        .max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
}
