//! Checks of a program's memory: testat's own with AddressSanitizer, and a course's with that or with valgrind.

use std::sync::LazyLock;

use lazy_regex::{regex, regex_is_match};
use regex::RegexSet;

use super::profiles::owned;
use crate::model::{Doubt, File, JudgeFinding, Language, MemoryFault, Profile, Run};
use crate::text::file_name;

const SANITIZER_OPTIONS: &str = "detect_leaks=1:handle_abort=1:detect_stack_use_after_return=1:allocator_may_return_null=1:allow_addr2line=1";
/// `seed.c` prints it when the search for leaks begins.
const CHECK_BEGINS: &str = "testat: looking for leaks";

/// The first that fits the headline of a report counts.
const SIGNS: [(&str, MemoryFault); 9] = {
    use MemoryFault::*;
    [
        ("detected memory leaks|(definitely|possibly) lost in", Leak),
        (
            "double-free|(?s)Invalid free.* 0 bytes inside a block of size [\\d,]+ free'd",
            DoubleFree,
        ),
        (
            "bad-free|attempting free|alloc-dealloc|new-delete-type|Invalid free|Mismatched free",
            WrongFree,
        ),
        (
            "use-after-free|inside a block of size [\\d,]+ free'd",
            UseAfterFree,
        ),
        ("stack-use-after|below stack pointer", UseAfterReturn),
        (
            "-(over|under)flow on|negative-size|bytes (after|before) a block|Assertion '(__n <|__pos <|!this->empty|!empty)",
            OutOfBounds,
        ),
        ("param-overlap|Source and destination overlap", Overlap),
        ("uninitialised", Uninitialised),
        ("Sanitizer: SEGV|Invalid (read|write)", BadPointer),
    ]
};

static KINDS: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new(SIGNS.map(|(pattern, _)| pattern)).expect("the built-in signs are valid")
});

/// For a build whose memory is checked.
pub fn flags(language: &Language) -> Vec<String> {
    // An optimiser may drop an allocation, or the access that is wrong.
    let mut flags = owned(&["-g", "-O0", "-U_FORTIFY_SOURCE"]);
    if uses_valgrind(language) {
        flags.push("-gdwarf-4".to_owned());
        return flags;
    }
    flags.extend(owned(&["-fsanitize=address", "-D_GLIBCXX_ASSERTIONS"]));
    flags.extend(cfg!(target_os = "linux").then(|| "-Wl,--wrap=main".to_owned()));
    flags
}

/// For the usual build. A course's own check can only name lines with them.
pub fn flags_for_courses_check(language: &Language) -> Vec<String> {
    // valgrind before 3.20 can't read the later format that clang writes.
    match is_checked_by_course(language) {
        true => owned(&["-gdwarf-4"]),
        false => Vec::new(),
    }
}

pub fn is_checked_by_course(language: &Language) -> bool {
    let mut all = language.flags.iter().chain(&language.compile);
    all.any(|flag| flag.starts_with("-fsanitize=")) || uses_valgrind(language)
}

pub fn variables(profile: Profile) -> Vec<(&'static str, String)> {
    let variables: &[(&str, &str)] = match profile {
        Profile::MemoryChecked => &[
            ("ASAN_OPTIONS", SANITIZER_OPTIONS),
            ("LSAN_OPTIONS", ""),
            ("VALGRIND_OPTS", "--leak-check=full"),
            ("TESTAT_MEMORY_CHECK", "1"),
        ],
        // This run is to find the line of another failure.
        Profile::Sanitized => &[(
            "ASAN_OPTIONS",
            "detect_leaks=0:handle_abort=1:allow_addr2line=1",
        )],
        Profile::Normal | Profile::Strict => &[],
    };
    Vec::from_iter(
        variables
            .iter()
            .map(|(name, value)| (*name, (*value).to_owned())),
    )
}

/// What a checker has found in this run of a program with these `own` files. `None` if all is well, or nothing was checked.
pub fn finding(
    run: &Run,
    profile: Profile,
    own: &[File],
    language: &Language,
) -> Option<JudgeFinding> {
    if let Some(fault) = read_report(&run.stderr, own) {
        return Some(fault);
    }
    let has_failed = run
        .stderr
        .contains("LeakSanitizer has encountered a fatal error");
    let has_run = match uses_valgrind(language) {
        true => !language
            .run
            .iter()
            .any(|word| regex_is_match!("^--(log-|xml|tool=[^m])", word)),
        false => run.stderr.contains(CHECK_BEGINS),
    };
    (has_failed || (profile == Profile::MemoryChecked && !has_run))
        .then(|| Doubt::MemoryUnchecked.into())
}

fn uses_valgrind(language: &Language) -> bool {
    language
        .run
        .iter()
        .any(|word| file_name(word) == "valgrind")
}

fn read_report(stderr: &str, own: &[File]) -> Option<JudgeFinding> {
    let (headline, report) = first_report(stderr)?;
    let fault = SIGNS[KINDS.matches(headline).iter().next()?].1;
    let stack_after = |heading: &regex::Regex| {
        let start = heading.find(report)?.end();
        innermost_own_line(&report[start..], own)
    };
    let allocated = regex!(r"allocated by thread.*|alloc'd\b.*|is located in stack of thread.*");
    Some(JudgeFinding::MemoryFault {
        fault,
        place: stack_after(regex!("")),
        allocated: stack_after(allocated),
        freed: stack_after(regex!(r"freed by thread.*|\d free'd")),
    })
}

/// The part of it that tells its kind, and all of it.
fn first_report(stderr: &str) -> Option<(&str, &str)> {
    let of_sanitizer =
        regex!(r"(?:Assertion '.*' failed\.\n(?:.*\n){0,3})?==\d+==ERROR: \w+Sanitizer.*");
    if let Some(found) = of_sanitizer.find(stderr) {
        return Some((found.as_str(), &stderr[found.start()..]));
    }
    // Each of valgrind's is a headline, and indented lines that begin with a stack.
    let of_valgrind = regex!(r"==\d+== \S.*\n==\d+==    at 0x.*\n(?:==\d+==  .*\n)*");
    let mut reports = of_valgrind.find_iter(stderr).map(|found| found.as_str());
    let is_error = |report: &&str| {
        !regex_is_match!(
            "still reachable|indirectly lost in|Process terminating",
            report
        )
    };
    reports.find(is_error).map(|report| (report, report))
}

/// In the first stack of `text`, as in `list.c:12`.
fn innermost_own_line(text: &str, own: &[File]) -> Option<String> {
    let stack = regex!(r"(?m)(?:^(?: +#\d+|==\d+== +(?:at|by)) 0x.*\n)+").find(text)?;
    let mut frames = regex!(r"(?m)[ (]([^\s(]+?):(\d+)(?::\d+)?\)?$").captures_iter(stack.as_str());
    frames.find_map(|frame| {
        let file = own
            .iter()
            .find(|file| file_name(&file.path) == file_name(&frame[1]))?;
        Some(format!("{}:{}", file.path, &frame[2]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const OF_SANITIZER: &str = "==2==ERROR: AddressSanitizer: heap-use-after-free on address 0x6\nREAD of size 4\n    #0 0x5 in top ./src/a.c:9:3\n    #1 0x5 in main driver.c:2\n\n\
        freed by thread T0 here:\n    #0 0x7 in free asan.cpp:52\n    #1 0x5 in pop a.c:7\n\npreviously allocated by thread T0 here:\n    #0 0x7 in malloc asan.cpp:69\n    #1 0x5 in push a.c:3\n";
    const OF_VALGRIND: &str = "==2== Invalid read of size 4\n==2==    at 0x1: top (a.c:9)\n==2==  Address 0x4 is 0 bytes inside a block of size 16 free'd\n==2==    at 0x4: free (vg.c:1)\n\
        ==2==    by 0x1: pop (a.c:7)\n==2==  Block was alloc'd at\n==2==    at 0x4: malloc (vg.c:2)\n==2==    by 0x1: push (a.c:3)\n==2== \n";

    #[test]
    fn both_checkers_give_the_same_finding() {
        let place = |line| Some(format!("src/a.c:{line}"));
        let expected = JudgeFinding::MemoryFault {
            fault: MemoryFault::UseAfterFree,
            place: place(9),
            allocated: place(3),
            freed: place(7),
        };
        for report in [OF_SANITIZER, OF_VALGRIND] {
            let found = read_report(report, &[File::new("src/a.c", "")]);
            assert_eq!(found.as_ref(), Some(&expected));
        }
    }

    #[test]
    fn fuzzing_reports_finds_no_fault_without_a_checkers_mark() {
        crate::fuzz::fuzz_text(&[OF_SANITIZER, OF_VALGRIND], |text| {
            assert!(read_report(text, &[File::new("a.c", "")]).is_none() || text.contains("=="));
        });
    }
}
