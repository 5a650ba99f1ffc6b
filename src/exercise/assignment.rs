//! What students hand in one upload for: an exercise, or a sheet that joins several.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{Glob, GlobBuilder, GlobMatcher};
use itertools::Itertools;

use super::folder::{Folder, bundled_names};
use super::lister::Lister;
use super::load::{has_tasks, load, load_from, read_folder, read_header};
use super::loaded::Exercise;
use super::packed::Unpacked;
use super::starters::{Secrets, harmless_files};
use super::values::not_blank;
use super::{Case, marks};
use crate::document::{self, Invalid, Table};
use crate::model::{File, Language, Marks, Points, Start, Wording, hash_files, qualified};
use crate::text::file_name;

pub struct Assignment {
    pub name: String,
    pub title: Wording,
    pub hash: String,
    pub seed: u64,
    pub marks: Marks,
    pub tasks: Vec<Task>,
    /// The text of its own file, if it is a sheet.
    pub sheet: Option<String>,
    pub handouts: Vec<File>,
    /// A sheet's own folder with the files from which students start.
    pub starter: Option<String>,
    /// Keeps the tasks' files on the disk, if a sheet came in an archive.
    unpacked: Option<Arc<Unpacked>>,
}

pub struct Task {
    /// `None` for an exercise that stands alone.
    pub name: Option<String>,
    /// By which students may name its folder.
    pub number: u32,
    /// As `load` takes it.
    pub source: PathBuf,
    pub exercise: Exercise,
    pub files: Vec<GlobMatcher>,
    /// Those of all its cases, even if only some are graded.
    pub starts: Vec<Start>,
}

impl Assignment {
    pub fn load(source: &Path, lister: &dyn Lister) -> Result<Self, Invalid> {
        let mut assignment = Self::read(source, lister)?;
        // A changed starter can change marks.
        let starters = assignment
            .tasks
            .iter()
            .flat_map(|task| &task.exercise.authoring.starter_files);
        if starters.clone().next().is_some() {
            assignment.hash = hash_files(starters.chain([&File::new("", assignment.hash)]));
        }
        Ok(assignment)
    }

    fn read(source: &Path, lister: &dyn Lister) -> Result<Self, Invalid> {
        let folder = Folder::open(source)?;
        let (file, text) = folder.exercise_file()?;
        if has_tasks(&file, &text)? {
            let sheet = document::read(&file, &text, |table| read_sheet(table, &folder, lister))?;
            return Ok(Self {
                sheet: Some(text),
                ..sheet
            });
        }
        let exercise = load_from(&folder, lister)?;
        Ok(Self {
            name: exercise.name.clone(),
            title: exercise.title.clone(),
            hash: exercise.hash.clone(),
            seed: exercise.seed,
            marks: exercise.marks.clone(),
            tasks: vec![Task::new(None, source.to_owned(), exercise)],
            sheet: None,
            handouts: Vec::new(),
            starter: None,
            unpacked: None,
        })
    }

    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.tasks
            .iter_mut()
            .for_each(|task| task.exercise.reseed(seed));
    }

    /// Each under its name in the results, and with the index of its task.
    pub fn cases(&self) -> impl Iterator<Item = (String, usize, &Case)> {
        self.tasks.iter().enumerate().flat_map(|(index, task)| {
            task.exercise
                .cases
                .iter()
                .map(move |case| (task.qualified(&case.name), index, case))
        })
    }

    /// Of its cases and of what tutors mark by hand, without bonus points.
    pub fn regular_points(&self) -> Points {
        let cases = self
            .tasks
            .iter()
            .map(|task| marks::regular_points(&task.exercise.cases));
        cases.sum::<Points>() + self.marks.regular_manual_points()
    }

    pub fn points_with_bonus(&self) -> Points {
        let cases = self.cases().map(|(.., case)| case.points);
        let manual = self.marks.manual.iter().map(|part| part.points);
        cases.chain(manual).sum()
    }

    pub fn languages(&self) -> impl Iterator<Item = &Language> {
        self.tasks.iter().flat_map(|task| &task.exercise.languages)
    }

    /// Whether a file of this name is source code in any task.
    pub fn reads(&self, name: &str) -> bool {
        self.languages().any(|language| language.reads(name))
    }

    /// The real paths of all files that its exercises are made of.
    pub fn files(&self) -> HashSet<PathBuf> {
        let tasks = self.tasks.iter();
        let of_tasks = tasks.flat_map(|task| task.exercise.authoring.files.clone());
        let archive = self
            .unpacked
            .iter()
            .flat_map(|own| own.archive.canonicalize());
        of_tasks.chain(archive).collect()
    }

    /// What one task's programs must not see of the others.
    pub fn places(&self) -> Vec<PathBuf> {
        let of_task =
            |task: &Task| [vec![task.source.clone()], task.exercise.authoring.places()].concat();
        self.tasks
            .iter()
            .filter(|task| task.name.is_some())
            .flat_map(of_task)
            .flat_map(|place| place.canonicalize())
            .collect()
    }

    /// The rules of its tasks that a sheet's one mark leaves no room for.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let rules = |marks: &Marks| {
            [
                ("pass", marks.pass.is_some()),
                ("late", marks.late.is_some()),
                ("keep", marks.keep.is_some()),
            ]
        };
        self.tasks.iter().flat_map(move |task| {
            let both = rules(&task.exercise.marks).into_iter().zip(rules(&self.marks));
            both.filter(|((_, of_task), (_, own))| *of_task && !own).map(|((key, _), _)| {
                format!("`marks.{key}` of {} does not count in a sheet; set it in the sheet's own [marks]", task.exercise.name)
            })
        })
    }
}

impl Task {
    fn new(name: Option<String>, source: PathBuf, exercise: Exercise) -> Self {
        let starts = exercise
            .cases
            .iter()
            .map(|case| case.setup.start.clone())
            .collect();
        Self {
            name,
            number: 1,
            source,
            exercise,
            files: Vec::new(),
            starts,
        }
    }

    pub fn qualified(&self, name: &str) -> String {
        qualified(self.name.as_deref(), name)
    }
}

fn read_sheet(table: &Table, folder: &Folder, lister: &dyn Lister) -> Assignment {
    let title = read_header(table);
    let mut names = HashSet::new();
    let mut number = 0;
    let tasks = table.tables("task", |task| {
        read_task(task, folder, lister, &mut names, &mut number)
    });
    let mut tasks: Vec<Task> = tasks.into_iter().flatten().collect();
    let sheets_folder = read_folder(table);
    for Task { exercise, .. } in &mut tasks {
        exercise.folder = exercise.folder.take().or(sheets_folder.clone());
    }
    let starter = table.convert("starter", not_blank);
    share_starter(&mut tasks, folder, starter.as_deref());
    if !table.has_items("task") {
        table.mistake("there is nothing to check: add a [[task]]");
    }
    let hashes = tasks
        .iter()
        .map(|task| task.exercise.hash.clone())
        .chain([folder.hash()]);
    let handout = |path: String| {
        Some(File {
            bytes: folder.bytes(&path).ok()?,
            path,
        })
    };
    let parts = tasks.iter().filter_map(|task| {
        Some((
            task.name.as_deref()?,
            &task.exercise.marks,
            &task.exercise.cases[..],
        ))
    });
    Assignment {
        name: folder.exercise_name(),
        title,
        hash: hash_files(&Vec::from_iter(hashes.map(|hash| File::new("", hash)))),
        seed: tasks.first().map_or(0, |task| task.exercise.seed),
        marks: marks::read_for_sheet(table, parts),
        handouts: folder.handouts().into_iter().filter_map(handout).collect(),
        tasks,
        sheet: None,
        starter,
        unpacked: folder.unpacked.clone(),
    }
}

/// Gives the `tasks` of a sheet its own `starter` too. A file that is called as it was handed out then tells its task.
fn share_starter(tasks: &mut [Task], folder: &Folder, starter: Option<&str>) {
    let authorings = tasks
        .iter()
        .map(|task| &task.exercise.authoring)
        .collect_vec();
    let secrets = Secrets {
        references: authorings
            .iter()
            .filter_map(|own| own.reference_on_disk())
            .collect(),
        hashes: authorings
            .iter()
            .flat_map(|own| own.hashes.clone())
            .collect(),
    };
    let of_sheet = starter.map_or(Vec::new(), |starter| {
        harmless_files(folder, starter, &secrets)
    });
    let all = authorings
        .iter()
        .flat_map(|own| &own.starter_files)
        .chain(&of_sheet);
    let uses = all.counts_by(|file| file_name(&file.path).to_lowercase());
    for Task {
        files, exercise, ..
    } in tasks
    {
        let is_telling = |name: &&str| {
            let is_source = exercise
                .languages
                .iter()
                .any(|language| language.is_source(name));
            is_source
                && uses[&name.to_lowercase()] == 1
                && !name.to_lowercase().starts_with("main.")
        };
        if files.is_empty() {
            let own = exercise.authoring.starter_files.iter();
            let names = own.map(|file| file_name(&file.path)).filter(is_telling);
            let globs = names.flat_map(|name| Glob::new(&format!("**/{}", globset::escape(name))));
            files.extend(globs.map(|glob| glob.compile_matcher()));
        }
        exercise.authoring.starter_files.extend(of_sheet.clone());
    }
}

/// `number` is that of the task before, and becomes this one's.
fn read_task(
    table: &Table,
    folder: &Folder,
    lister: &dyn Lister,
    taken: &mut HashSet<String>,
    number: &mut u32,
) -> Option<Task> {
    *number = table.get("number").unwrap_or(number.saturating_add(1));
    let name = table.convert("name", |name: String| {
        match name.contains(['/', '\\', ':']) || name.starts_with('.') {
            true => Err(
                "it names a folder too, so it has no /, \\ or :, and no dot at its start"
                    .to_owned(),
            ),
            false => not_blank(name),
        }
    });
    let files = table.each("files", |pattern: String| {
        let pattern = format!("**/{}", pattern.replace('\\', "/").trim_matches('/'));
        let glob = GlobBuilder::new(&format!("{pattern}{{,/**}}"))
            .literal_separator(true)
            .case_insensitive(true)
            .empty_alternates(true)
            .build();
        glob.map(|glob| glob.compile_matcher())
            .map_err(|error| error.kind().to_string())
    });
    let is_bonus = table.get("bonus").unwrap_or(false);
    table.require::<String>("exercise")?;
    let (source, mut exercise) = table.convert("exercise", |path: String| {
        let is_bundled = bundled_names().contains(&&*path) && !folder.exists(&path);
        let source = match is_bundled {
            true => path.into(),
            false => Path::new(".")
                .join(folder.on_disk().unwrap_or_default())
                .join(path.replace('\\', "/")),
        };
        load(&source, lister)
            .map(|exercise| (source, exercise))
            .map_err(|invalid| table.quote(invalid))
    })?;
    let name = name.unwrap_or(exercise.name.clone());
    if !taken.insert(name.to_lowercase()) {
        table.mistake(&format!("duplicate name: there already is a task `{name}`"));
    }
    exercise
        .cases
        .iter_mut()
        .for_each(|case| case.is_bonus |= is_bonus);
    exercise
        .marks
        .manual
        .iter_mut()
        .for_each(|part| part.bonus |= is_bonus);
    Some(Task {
        files,
        number: *number,
        ..Task::new(Some(name), source, exercise)
    })
}
