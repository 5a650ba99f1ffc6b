//! What a task tells about the files that it wants.

use std::sync::OnceLock;

use globset::GlobMatcher;
use itertools::Itertools;

use crate::exercise::{Exercise, Task};
use crate::model::{File, Language, Start, Syntax};
use crate::source::{Needs, outline};
use crate::text::file_stem;

pub struct Brief<'a> {
    /// `None` for an exercise that stands alone.
    pub name: Option<&'a str>,
    pub exercise_name: &'a str,
    pub number: u32,
    pub files: &'a [GlobMatcher],
    pub folder: Option<&'a str>,
    pub languages: &'a [Language],
    pub needs_main: bool,
    starts: Vec<Start>,
    /// One for each language.
    needs: Vec<OnceLock<Needs>>,
}

impl<'a> Brief<'a> {
    /// For a program that belongs to no exercise, such as a generator.
    pub fn of_languages(languages: &'a [Language], needs_main: bool) -> Self {
        Self {
            name: None,
            exercise_name: "",
            number: 1,
            files: &[],
            folder: None,
            languages,
            needs_main,
            starts: Vec::new(),
            needs: languages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn of_exercise(exercise: &'a Exercise) -> Self {
        let starts = exercise.cases.iter().map(|case| &case.setup.start);
        Self {
            exercise_name: &exercise.name,
            folder: exercise.folder.as_deref(),
            starts: starts.dedup().cloned().collect(),
            ..Self::of_languages(&exercise.languages, exercise.needs_main)
        }
    }

    pub fn of_task(task: &'a Task) -> Self {
        Self {
            name: task.name.as_deref(),
            number: task.number,
            files: &task.files,
            starts: task.starts.iter().dedup().cloned().collect(),
            ..Self::of_exercise(&task.exercise)
        }
    }

    /// What its calls, signatures and suites ask for in the language with this index.
    pub fn needs(&self, language: usize) -> &Needs {
        self.needs[language].get_or_init(|| {
            let mut needs = Needs::default();
            for start in &self.starts {
                add_needs(&mut needs, start, self.languages[language].syntax);
            }
            needs
        })
    }

    /// Whether the course's own steps or tests run in the program's folder.
    pub fn has_calls(&self) -> bool {
        self.starts.iter().any(|start| *start != Start::Main)
    }

    pub fn all_needs(&self) -> impl Iterator<Item = &Needs> {
        (0..self.languages.len()).map(|language| self.needs(language))
    }

    pub fn mains(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let languages = self.languages.iter();
        languages.filter_map(|language| language.main.as_deref())
    }

    pub fn takes(&self, path: &str) -> bool {
        self.languages.iter().any(|language| language.reads(path))
    }
}

pub fn add_needs(needs: &mut Needs, start: &Start, syntax: Option<Syntax>) {
    match (start, syntax) {
        (Start::Outline(class), Some(Syntax::Java | Syntax::Python)) => {
            needs
                .names
                .extend(class.rsplit('.').next().map(str::to_owned));
        }
        (Start::Calls(steps), Some(Syntax::Java)) => {
            let body = steps.iter().map(|step| &step.code).join("\n;");
            let class = format!("class $Calls {{ void $run() {{ {body}\n; }} }}");
            needs
                .names
                .extend(outline(syntax, &class).uses.iter().cloned());
        }
        (Start::Calls(steps), Some(Syntax::Python)) => {
            let code = outline(
                syntax,
                &steps.iter().map(|step| step.code.trim()).join("\n"),
            );
            needs.names.extend(code.uses.iter().cloned());
            needs.add_imports_of(&code);
        }
        (Start::Suite(suite), _) => add_needs_of_suite(needs, &suite.files, syntax),
        _ => {}
    }
}

/// What the suite's files get from each other is not asked of the student.
fn add_needs_of_suite(needs: &mut Needs, files: &[File], syntax: Option<Syntax>) {
    let outlines = files
        .iter()
        .map(|file| outline(syntax, &file.text()))
        .collect_vec();
    let is_its_own = |name: &str| {
        let is_a_file = files.iter().any(|file| file_stem(&file.path) == name);
        is_a_file || outlines.iter().any(|outline| outline.defines(name))
    };
    let mut own = Needs::default();
    for outline in &outlines {
        match syntax {
            Some(Syntax::Python) => own.add_imports_of(outline),
            _ => own.names.extend(outline.uses.iter().cloned()),
        }
    }
    needs
        .names
        .extend(own.names.into_iter().filter(|name| !is_its_own(name)));
    needs
        .hints
        .extend(own.hints.into_iter().filter(|name| !is_its_own(name)));
    needs.imports.extend(
        own.imports
            .into_iter()
            .filter(|import| !is_its_own(&import.path)),
    );
}
