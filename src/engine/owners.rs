//! Which of a sheet's tasks each source file of an upload was written for.

use std::collections::HashSet;

use itertools::Itertools;
use lazy_regex::regex_captures;

use crate::exercise::Task;
use crate::intake::name_words;
use crate::model::{File, Language, Start};
use crate::runtime::{Links, file_stem, runtime_of, words};
use crate::text::{file_name, split_folder};

pub struct Source<'a> {
    pub file: &'a File,
    /// Its path before a platform changed its name.
    pub path: String,
    pub links: Links,
}

/// Indices of tasks.
type Tasks = Vec<usize>;
type Sign<'a> = &'a dyn Fn(&Source, &Signs) -> Tasks;

/// What a file's own name and place say, from the surest sign to the weakest.
struct Signs {
    /// Those that take its language.
    possible: Tasks,
    named: Tasks,
    /// By a folder or a file called `aufgabe2`, or a folder with the task's name.
    label: Option<(usize, Label)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Name,
    Number,
}

/// For each of the `sources`, the tasks that it belongs to. A helper has none.
pub fn owners(tasks: &[Task], sources: &[Source]) -> Vec<Tasks> {
    let wrapper = wrapper(sources);
    let signs = sources
        .iter()
        .map(|source| signs(tasks, source, &source.path[wrapper.len()..]))
        .collect_vec();
    let agrees = |signs: &Signs| {
        signs
            .label
            .is_none_or(|(task, _)| signs.named.contains(&task))
    };
    // A file with another task's name is a copy, if that task has one in a better place.
    let is_copy = |own: &Signs| {
        !agrees(own)
            && signs
                .iter()
                .any(|other| other.named == own.named && agrees(other))
    };
    // Otherwise the student counts the tasks in another way than we do.
    let numbers_hold = signs
        .iter()
        .all(|own| own.named.is_empty() || agrees(own) || is_copy(own));
    let of_one = |own: &Signs| match own
        .label
        .filter(|(_, kind)| numbers_hold || *kind == Label::Name)
    {
        Some((task, _)) if own.named.is_empty() || agrees(own) || is_copy(own) => vec![task],
        _ => own.named.clone(),
    };
    let mut owners = signs.iter().map(of_one).collect_vec();
    let asked = tasks.iter().map(names_asked_for).collect_vec();
    let is_asked_for = |task: usize, source: &Source| {
        let Links {
            offers, defines, ..
        } = &source.links;
        offers
            .iter()
            .chain(defines)
            .any(|name| asked[task].contains(name) && !is_main(name))
    };
    let is_left = |task: usize, owners: &[Tasks]| !owners.iter().flatten().contains(&task);
    let around = wrapper.split('/').rev().find_map(|folder| {
        label(tasks, folder).filter(|(_, kind)| *kind == Label::Name || is_surely_a_task(folder))
    });
    let around = around
        .filter(|_| owners.iter().all(Vec::is_empty))
        .map(|(task, _)| task);
    let only = |tasks: Tasks| if tasks.len() == 1 { tasks } else { Vec::new() };
    let having = |own: &Signs, test: &dyn Fn(usize) -> bool| {
        own.possible
            .iter()
            .copied()
            .filter(|task| test(*task))
            .collect_vec()
    };
    let weaker: [Sign; 4] = [
        &|source, own| having(own, &|task| is_asked_for(task, source)),
        &|_, own| having(own, &|task| around == Some(task)),
        &|source, own| {
            only(having(own, &|task| {
                is_main(file_stem(&source.path))
                    && mains(&tasks[task]).any(|main| is_main(file_stem(main)))
            }))
        },
        &|_, own| {
            only(own.possible.clone())
                .into_iter()
                .filter(|task| {
                    mains(&tasks[*task]).next().is_none() && tasks[*task].files.is_empty()
                })
                .collect()
        },
    ];
    for sign in weaker {
        let before = owners.clone();
        for ((source, own), owners) in sources
            .iter()
            .zip(&signs)
            .zip(&mut owners)
            .filter(|(_, owners)| owners.is_empty())
        {
            *owners = sign(source, own)
                .into_iter()
                .filter(|task| is_left(*task, &before))
                .collect();
        }
    }
    owners
}

fn signs(tasks: &[Task], source: &Source, path: &str) -> Signs {
    let takes = |language: &Language| {
        language.reads(path)
            && language
                .provided
                .iter()
                .all(|file| file.path != file_name(path))
    };
    let possible = tasks
        .iter()
        .positions(|task| task.exercise.languages.iter().any(takes))
        .collect_vec();
    let stem = plain(file_stem(path));
    let tests: [&dyn Fn(&Task) -> bool; 3] = [
        &|task| task.files.iter().any(|glob| glob.is_match(&source.path)),
        &|task| names_of(task).any(|name| name == stem),
        &|task| {
            source.links.starts
                && mains(task).any(|main| {
                    !is_main(file_stem(main)) && source.links.offers.iter().any(|name| name == main)
                })
        },
    ];
    let passing = tests.iter().map(|test| {
        possible
            .iter()
            .copied()
            .filter(|task| test(&tasks[*task]))
            .collect_vec()
    });
    let named = passing
        .into_iter()
        .find(|tasks| !tasks.is_empty())
        .unwrap_or_default();
    // An archive's folder has its ending.
    let label = path.rsplit('/').find_map(|part| {
        label(tasks, part)
            .or_else(|| label(tasks, file_stem(part)))
            .filter(|(_, kind)| *kind == Label::Number || part != file_name(path))
    });
    Signs {
        label: label.filter(|(task, _)| possible.contains(task)),
        possible,
        named,
    }
}

fn label(tasks: &[Task], name: &str) -> Option<(usize, Label)> {
    let by_name = tasks.iter().position(|task| {
        [
            task.name.as_deref().unwrap_or_default(),
            &task.exercise.name,
        ]
        .map(plain)
        .contains(&plain(name))
    });
    let by_number = || {
        let number = number_in(name)?;
        let has_it = |task: &Task| {
            task.name
                .as_deref()
                .and_then(number_in)
                .unwrap_or(task.number)
                == number
        };
        tasks.iter().positions(has_it).exactly_one().ok()
    };
    by_name
        .map(|task| (task, Label::Name))
        .or_else(|| Some((by_number()?, Label::Number)))
}

/// 2 for `aufgabe2`, `Task 02`, `a2` and `2`.
fn number_in(name: &str) -> Option<u32> {
    let name = name_words(name).join(" ");
    let (_, number) = regex_captures!(
        r"^(?:aufgabe|aufg|task|exercise|ex|problem|part|teil|beispiel|bsp|question|[atpq])? ?(\d{1,2})(?: ?[a-z]{3,}[a-z ]*)?$",
        &name
    )?;
    number.parse().ok()
}

/// `exercise3` around a whole upload may as well be the number of the sheet.
fn is_surely_a_task(folder: &str) -> bool {
    ["aufgabe", "task"]
        .iter()
        .any(|word| plain(folder).starts_with(word))
}

/// Without letter case, spaces and punctuation.
pub fn plain(name: &str) -> String {
    name_words(name).concat()
}

/// Any task's program may be called this.
fn is_main(stem: &str) -> bool {
    stem.eq_ignore_ascii_case("main")
}

pub fn mains(task: &Task) -> impl Iterator<Item = &str> {
    task.exercise
        .languages
        .iter()
        .filter_map(|language| language.main.as_deref())
}

/// The plain names that mark a file as the task's.
pub fn names_of(task: &Task) -> impl Iterator<Item = String> {
    let stem = |main| match task
        .exercise
        .languages
        .iter()
        .any(|language| language.reads(main))
    {
        true => file_stem(main),
        false => main.rsplit('.').next().unwrap_or(main),
    };
    let names = mains(task)
        .map(stem)
        .chain(task.name.as_deref())
        .chain([&*task.exercise.name]);
    names.filter(|name| !is_main(name)).map(plain)
}

/// Every word in the course's code that enters the student's.
pub fn names_asked_for(task: &Task) -> HashSet<String> {
    let of_start = |start: &Start| match start {
        Start::Main => String::new(),
        Start::Calls(steps) => steps.iter().map(|step| &step.code).join("\n"),
        Start::Outline(class) => class.clone(),
        Start::Suite(suite) => suite.files.iter().map(File::text).join("\n"),
    };
    let provided = task.exercise.languages.iter().flat_map(|language| {
        language
            .provided
            .iter()
            .filter(|file| language.reads(&file.path))
            .map(|file| runtime_of(language).links(file, language))
    });
    let (needs, offers): (Vec<_>, Vec<_>) =
        provided.map(|links| (links.needs, links.offers)).unzip();
    let of_provided = needs
        .into_iter()
        .flatten()
        .filter(|name| name.contains('.') || !offers.iter().flatten().contains(name));
    task.starts
        .iter()
        .dedup()
        .flat_map(|start| words(&of_start(start)))
        .chain(of_provided)
        .collect()
}

/// The folders that all sources lie in.
fn wrapper<'a>(sources: &'a [Source]) -> &'a str {
    let mut folder = sources
        .first()
        .map_or("", |source| split_folder(&source.path).0);
    while !sources.iter().all(|source| source.path.starts_with(folder)) {
        folder = split_folder(folder.trim_end_matches('/')).0;
    }
    folder
}
