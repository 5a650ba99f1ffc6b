//! What it takes to compile a driver against one student's code.

use itertools::Itertools;
use lazy_regex::{regex, regex_captures};

use super::class_file::ClassFile;
use super::compiler::{Compiled, Compilers};
use super::redirect::seeded;
use crate::model::{Diagnostic, Fault, File};
use crate::runtime::{Sources, Tools, error_texts};
use crate::text::{clip, split_folder};

const LONGEST_ERROR: usize = 300;

pub struct Workbench<'a> {
    pub tools: &'a Tools,
    pub compilers: &'a Compilers,
    pub sources: &'a Sources,
    pub classes: &'a [File],
}

impl Workbench<'_> {
    /// The class files that `files` add to the program's, or else each error with its details in one line.
    pub fn compile(&self, files: &[File]) -> Result<Result<Vec<File>, Vec<Diagnostic>>, Fault> {
        let language = self.tools.language();
        let mut sources = self.sources.clone();
        sources
            .own
            .retain(|own| files.iter().all(|file| file.path != own.path));
        sources
            .provided
            .retain(|own| files.iter().all(|file| file.path != own.path));
        sources.provided.extend_from_slice(files);
        let log = match self.compilers.compile_anyhow(self.tools, &sources)? {
            Compiled::Refused { log } => log,
            Compiled::Classes(mut classes) => {
                classes.retain(|class| !class.path.starts_with("testat/drivers/"));
                let added = seeded(classes, language).into_iter();
                return Ok(Ok(added
                    .filter(|class| !self.classes.contains(class))
                    .collect()));
            }
        };
        let errors = error_texts(&log, language).map(|(error, text)| Diagnostic {
            message: in_one_line(&error, text),
            ..error
        });
        let errors = errors.collect_vec();
        if errors.is_empty() {
            let cause = log
                .lines()
                .find(|line| line.contains("error"))
                .unwrap_or("the compiler was stopped");
            return Err(Fault(format!(
                "the course's calls or tests could not be compiled: {cause}"
            )));
        }
        Ok(Err(errors))
    }

    /// The folder of the package in which `code` sees the most, and one line that puts it there and
    /// imports the student's other packages.
    pub fn home_of(&self, code: &str) -> (String, String) {
        let classes = ClassFile::parse_all(self.classes);
        let classes = classes
            .iter()
            .map(|class| split_folder(class.name()))
            .collect_vec();
        let mut words = regex!(r"[\w$]+").find_iter(code);
        let named = words.find_map(|word| classes.iter().find(|(_, name)| *name == word.as_str()));
        let (folder, _) = named.or(classes.first()).copied().unwrap_or_default();
        let others = classes
            .iter()
            .map(|(other, _)| *other)
            .unique()
            .filter(|other| ![folder, ""].contains(other));
        let imports = others.map(|other| format!("import {}*; ", other.replace('/', ".")));
        let package = folder
            .strip_suffix('/')
            .map(|name| format!("package {}; ", name.replace('/', ".")));
        (
            folder.to_owned(),
            package.into_iter().chain(imports).collect(),
        )
    }
}

/// javac's first line often says no more than "cannot find symbol".
fn in_one_line(error: &Diagnostic, text: &str) -> String {
    let details = text
        .lines()
        .skip(3)
        .map(|line| line.split_whitespace().join(" "))
        .take(3)
        .join("; ");
    let symbol = regex_captures!(
        r"^symbol: (.*?)(?:; location: (?:variable \S+ of type |class |interface )(\S+))?$",
        &details
    );
    let line = match symbol {
        Some((_, symbol, owner))
            if owner.is_empty()
                || owner.starts_with("TestatCalls")
                || !symbol.starts_with("method") =>
        {
            format!("there is no {symbol}")
        }
        Some((_, symbol, owner)) => format!("{owner} has no {symbol}"),
        None if details.is_empty() => error.message.clone(),
        None => format!("{} ({details})", error.message.trim_end_matches(';')),
    };
    clip(&line, LONGEST_ERROR)
}
