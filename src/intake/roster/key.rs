//! How ids are compared.

/// An id without what people and spreadsheets change: letter case, and zeros in front.
pub fn key(id: &str) -> String {
    match id.trim_start_matches('0') {
        number if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) => {
            number.to_owned()
        }
        _ => id.to_lowercase(),
    }
}
