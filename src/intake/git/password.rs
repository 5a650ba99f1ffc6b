//! An address can hold a token, which must not reach a file or a message.

use lazy_regex::regex_replace;

pub fn without_password(address: &str) -> String {
    regex_replace!(r"(?i)^(https?://)[^/]*@", address, "$1").into_owned()
}

#[cfg(test)]
mod tests {
    use super::without_password;

    #[test]
    fn a_token_is_no_part_of_an_address() {
        for (address, plain) in [
            (
                "https://me:p@ss@example.org/a@b.git",
                "https://example.org/a@b.git",
            ),
            (
                "https://token@example.org/a.git",
                "https://example.org/a.git",
            ),
            ("git@example.org:a.git", "git@example.org:a.git"),
        ] {
            assert_eq!(without_password(address), plain);
        }
    }
}
