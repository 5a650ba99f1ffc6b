//! Names the version that is here in a hint about code for a newer one.

use lazy_regex::regex_captures;

use crate::model::{Diagnosis, VersionGap};
use crate::runner::Program;

/// `None` if the version here is new enough, so that the hint would be wrong.
pub fn completed(mut diagnosis: Diagnosis, program: &Program) -> Option<Diagnosis> {
    let (Diagnosis::NewerLanguage(gap) | Diagnosis::CompactMain(gap)) = &mut diagnosis else {
        return Some(diagnosis);
    };
    let release = program.language().java_release();
    *gap = with_version_here(gap.needs.take(), release, program.tool_version())?;
    Some(diagnosis)
}

/// `said` is what the tool says about its version.
fn with_version_here(
    needs: Option<String>,
    release: Option<u32>,
    said: &str,
) -> Option<VersionGap> {
    let compiler = regex_captures!(r"^javac ([0-9]+)", said);
    let jdk = release.or(compiler.and_then(|(_, number)| number.parse().ok()));
    let python = regex_captures!(r"^(Python [0-9]+\.[0-9]+)", said);
    let here = jdk.map(|number| format!("Java {number}"));
    let here = here.or(python.map(|(_, version)| version.to_owned()));
    let last_number = |version: &Option<String>| {
        version
            .as_ref()?
            .rsplit([' ', '.'])
            .next()?
            .parse::<u32>()
            .ok()
    };
    let is_new_enough =
        last_number(&needs).is_some_and(|needed| last_number(&here) >= Some(needed));
    (!is_new_enough).then_some(VersionGap { needs, here })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_in_the_flags_goes_before_the_compilers_own() {
        let here = |needs: &str, release, said| {
            Some(
                with_version_here(Some(needs.to_owned()), release, said)?
                    .here
                    .unwrap(),
            )
        };
        assert_eq!(here("Java 21", None, "javac 17.0.15").unwrap(), "Java 17");
        assert_eq!(here("Java 21", Some(11), "javac 25").unwrap(), "Java 11");
        assert_eq!(
            here("Python 3.12", None, "Python 3.9.2").unwrap(),
            "Python 3.9"
        );
        assert_eq!(here("Python 3.10", None, "Python 3.11.2"), None);
    }
}
