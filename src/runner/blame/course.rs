//! Tells a mistake in the course's files from a student's code that does not fit them.

use itertools::Itertools;
use lazy_regex::regex_is_match;

use crate::model::{Fault, File, Profile};
use crate::runner::builder::Builder;
use crate::runtime::{Rejection, Sources, Stop, Surroundings, error_texts};
use crate::text::{file_name, file_stem};

impl Builder {
    /// Fails unless the `rejection` of these `sources` is the student's doing.
    pub(in crate::runner) fn rule_out_others(
        &self,
        rejection: &Rejection,
        sources: &Sources,
    ) -> Result<(), Fault> {
        self.check_compiler()?;
        let log = rejection.report.as_ref().map_or("", |report| &report.log);
        self.check_libraries(log)?;
        let errors = error_texts(log, self.tools.language());
        let is_provided = |path: &str| sources.provided.iter().any(|file| file.path == path);
        let suspects = errors
            .filter(|(error, _)| is_provided(&error.file))
            .collect_vec();
        if suspects.is_empty() {
            return Ok(());
        }
        let own = sources
            .own
            .iter()
            .map(|file| emptied(file, &sources.provided))
            .collect();
        let without_student = Sources {
            own,
            ..sources.clone()
        };
        self.blame(&without_student, |text| {
            suspects.iter().any(|(_, suspect)| *suspect == text)
        })
    }

    /// Compiles the course's files with no student's code at all.
    pub fn check_provided(&self) -> Result<(), Fault> {
        let language = self.tools.language();
        let files = language.provided.iter().chain(&language.stand_ins);
        let (provided, data): (Vec<File>, Vec<File>) =
            files.cloned().partition(|file| language.reads(&file.path));
        let Some(first) = provided.iter().find(|file| language.is_source(&file.path)) else {
            return Ok(());
        };
        let main = language
            .compile_alone
            .is_empty()
            .then(|| first.path.clone());
        let surroundings = Surroundings {
            files: data,
            ..Surroundings::default()
        };
        let sources = Sources {
            provided,
            main,
            surroundings: surroundings.into(),
            ..Sources::default()
        };
        let arranged = self.runtime.arrange(sources, language, &mut Vec::new());
        arranged.map_or(Ok(()), |sources| self.blame(&sources, |_| true))
    }

    /// `text` is a compiler's log, or the cause of a crash.
    pub(super) fn check_libraries(&self, text: &str) -> Result<(), Fault> {
        let language = self.tools.language();
        let signs = language
            .bad_library
            .as_ref()
            .filter(|_| !language.libraries.is_empty());
        signs
            .and_then(|signs| signs.find(text))
            .map_or(Ok(()), |sign| {
                Err(Fault(format!(
                    "a library of the exercise lacks a part, or is too new for this computer: {}",
                    sign.as_str()
                )))
            })
    }

    /// An error that stays when the student's code is taken away is the course's, unless it is
    /// about a name that the student had to declare.
    fn blame(
        &self,
        without_student: &Sources,
        is_suspect: impl Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let language = self.tools.language();
        let log = match self
            .runtime
            .build(&self.tools, without_student, Profile::Normal)
        {
            Ok(_) => return Ok(()),
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::Rejected(rejection)) => rejection.report.unwrap_or_default().log,
        };
        let is_students = |text: &str| {
            // `import shop.Cart`, for a Cart that the student has put into no package.
            let is_misplaced = language.missing_in(text).is_some()
                && without_student
                    .own
                    .iter()
                    .any(|file| text.contains(&format!(".{};", file_stem(&file.path))));
            is_misplaced
                || language
                    .unresolved
                    .as_ref()
                    .is_some_and(|signs| signs.is_match(text))
        };
        let errors = error_texts(&log, language).collect_vec();
        // A class whose parent is missing has all kinds of other errors.
        let lacks_parent =
            |text: &str| is_students(text) && regex_is_match!(r"\b(extends|implements)\b", text);
        match errors.iter().find(|(_, text)| is_suspect(text)) {
            Some((error, text))
                if !is_students(text) && !errors.iter().any(|(_, text)| lacks_parent(text)) =>
            {
                Err(error.as_courses_fault())
            }
            _ => Ok(()),
        }
    }
}

/// Without any code, but a provided header is still included.
fn emptied(file: &File, provided: &[File]) -> File {
    let includes = |line: &&str| {
        line.trim_start().starts_with('#')
            && provided
                .iter()
                .any(|header| line.contains(file_name(&header.path)))
    };
    File::new(&file.path, file.text().lines().filter(includes).join("\n"))
}
