//! Whose each source file is, going by its name and its place.

use itertools::Itertools;

use super::brief::Brief;
use super::folders::Place;
use super::names::{Label, Names, is_main, plain};
use crate::model::{File, Language, Sign, Syntax};
use crate::source::{Starts, common_folder, outline};
use crate::text::{file_stem, split_folder};

/// How a file stands to the task that is being graded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Claim {
    Own(Sign),
    Unclaimed,
    /// It is another task's or another week's. A number or a part of a name makes that only a guess.
    Others {
        is_guess: bool,
    },
    /// The exercise or a tutor has ruled it out. It can only be a helper.
    Excluded,
}

impl Claim {
    pub fn sign(self) -> Option<Sign> {
        match self {
            Self::Own(sign) => Some(sign),
            _ => None,
        }
    }
}

/// Tasks by their indices, and what shows that a file is theirs.
type Owners = Option<(Vec<usize>, Sign)>;

/// All that one file's path says.
struct Signs {
    /// The tasks that take its language.
    possible: Vec<usize>,
    named: Owners,
    own_label: Label,
    /// That of the innermost folder which has one.
    folder_label: Label,
}

/// One for each of the `files`, as seen from the task with this `index`.
pub fn claims(briefs: &[Brief], index: usize, files: &[File], places: &[Place]) -> Vec<Claim> {
    let eligible = files
        .iter()
        .zip(places)
        .filter(|(_, place)| place.is_eligible());
    let eligible = eligible.map(|(file, _)| file).collect_vec();
    let mut owners = owners(briefs, &eligible).into_iter();

    let brief = &briefs[index];
    let has_folder_to_itself = briefs
        .iter()
        .filter(|other| other.folder == brief.folder)
        .count()
        == 1;
    let claim = |place: &Place| match place {
        Place::Outside => Claim::Excluded,
        Place::Beside => Claim::Others { is_guess: true },
        Place::Inside | Place::Loose => {
            let owners = owners.next().flatten();
            let own_sign = owners.as_ref().filter(|(tasks, _)| tasks.contains(&index));
            let own_sign = own_sign.map(|(_, sign)| *sign);
            let folder_sign =
                (*place == Place::Inside && has_folder_to_itself).then_some(Sign::Folder);
            match (own_sign.max(folder_sign), owners) {
                (Some(sign), _) => Claim::Own(sign),
                (None, _) if briefs.len() == 1 => Claim::Own(Sign::OnlyTask),
                (None, Some((_, sign))) => Claim::Others {
                    is_guess: sign < Sign::Name,
                },
                (None, None) => Claim::Unclaimed,
            }
        }
    };
    places.iter().map(claim).collect()
}

fn owners(briefs: &[Brief], files: &[&File]) -> Vec<Owners> {
    let names = Names::of(briefs);
    let wrapper = common_folder(files.iter().map(|file| file.path.as_str()));
    let signs = files
        .iter()
        .map(|file| signs(briefs, &names, file, wrapper))
        .collect_vec();
    let numbers_hold = numbers_hold(&signs);
    let mut owners = signs
        .iter()
        .map(|own| owners_by_name(own, &signs, numbers_hold))
        .collect_vec();

    // `exercise3` around a whole upload may as well be the number of the sheet.
    let task_of_wrapper = |folder: &str| {
        let label = names.label(folder);
        let is_a_task = ["aufgabe", "task"]
            .iter()
            .any(|word| plain(folder).starts_with(word));
        label.name.or(label.number.filter(|_| is_a_task))
    };
    let around = wrapper.rsplit('/').find_map(task_of_wrapper);
    let around = around.filter(|_| briefs.len() > 1 && owners.iter().all(Option::is_none));
    let has_files = |task: usize| {
        owners
            .iter()
            .flatten()
            .any(|(tasks, _)| tasks.contains(&task))
    };
    let has_files = (0..briefs.len()).map(has_files).collect_vec();
    for ((file, own), owners) in files.iter().zip(&signs).zip(&mut owners) {
        let by_folder = around
            .filter(|task| own.possible.contains(task))
            .map(|task| (task, Sign::Folder));
        let by_elimination = || Some((only_task_for(file, own, briefs)?, Sign::OnlyTask));
        if owners.is_none() {
            let found = by_folder
                .or_else(by_elimination)
                .filter(|(task, _)| !has_files[*task]);
            *owners = found.map(|(task, sign)| (vec![task], sign));
        }
    }
    owners
}

fn signs(briefs: &[Brief], names: &Names, file: &File, wrapper: &str) -> Signs {
    let path = &file.path;
    let possible = briefs
        .iter()
        .positions(|brief| brief.takes(path))
        .collect_vec();
    let having = |sign: Sign, test: &dyn Fn(usize) -> bool| {
        let tasks = possible
            .iter()
            .copied()
            .filter(|task| test(*task))
            .collect_vec();
        (!tasks.is_empty()).then_some((tasks, sign))
    };
    let fits_files = |task: usize| briefs[task].files.iter().any(|glob| glob.is_match(path));
    let is_its_main = |task: usize| {
        let mut languages = briefs[task].languages.iter();
        // In a sheet, any task's program may be called `Main`.
        let is_telling = |language: &Language| briefs.len() == 1 || !expects_plain_main(language);
        languages.any(|language| is_telling(language) && has_expected_main(file, language))
    };
    let plain_name = plain(file_stem(path));
    let named = having(Sign::Files, &fits_files)
        .or_else(|| having(Sign::Main, &is_its_main))
        .or_else(|| having(Sign::Name, &|task| names.is_name_of(task, &plain_name)));

    let label = |name: &str| {
        let Label {
            name,
            part_of_name,
            number,
        } = names.label(name);
        let if_possible = |task: Option<usize>| task.filter(|task| possible.contains(task));
        Label {
            name: if_possible(name),
            part_of_name: if_possible(part_of_name),
            number: if_possible(number),
        }
    };
    let says_something =
        |label: &Label| label.name.or(label.part_of_name).or(label.number).is_some();
    let folders = split_folder(&path[wrapper.len()..])
        .0
        .split_terminator('/')
        .rev();
    Signs {
        own_label: label(file_stem(path)),
        folder_label: folders.map(label).find(says_something).unwrap_or_default(),
        named,
        possible,
    }
}

fn expects_plain_main(language: &Language) -> bool {
    language.main.as_deref().is_some_and(is_main)
}

/// A Java program may have the right class in a file with another name.
fn has_expected_main(file: &File, language: &Language) -> bool {
    let Some(main) = language
        .main
        .as_deref()
        .filter(|_| language.is_source(&file.path))
    else {
        return false;
    };
    let class = match language.reads(main) {
        true => file_stem(main),
        false => main.rsplit('.').next().unwrap_or(main),
    };
    let declares_it = || {
        let outline = outline(language.syntax, &file.text());
        outline.defines(class) && outline.starts != Starts::No
    };
    let has_classes = language.syntax.is_some_and(Syntax::is_typed_by_classes);
    language.expects_main_in(&file.path)
        || (has_classes && file.text().contains(class) && declares_it())
}

impl Signs {
    fn number(&self) -> Option<usize> {
        self.own_label.number.or(self.folder_label.number)
    }

    /// The task that its folder is for.
    fn place(&self) -> Option<(usize, Sign)> {
        let Label {
            name,
            part_of_name,
            number,
        } = self.folder_label;
        let by_name = name.map(|task| (task, Sign::Folder));
        let by_part = part_of_name.map(|task| (task, Sign::PartOfName));
        by_name
            .or(by_part)
            .or(number.map(|task| (task, Sign::Number)))
    }

    fn is_in_anothers_place(&self) -> bool {
        let named = self.named.as_ref().map(|(tasks, _)| tasks);
        named
            .zip(self.place())
            .is_some_and(|(tasks, (task, _))| !tasks.contains(&task))
    }

    /// A file with one task's name in another's folder is a copy, if the first has one in a better place.
    fn is_copy(&self, all: &[Self]) -> bool {
        let is_original = |other: &Self| other.named == self.named && !other.is_in_anothers_place();
        self.is_in_anothers_place() && all.iter().any(is_original)
    }
}

/// They don't if the names of the student's files show that they count the tasks in another way.
fn numbers_hold(all: &[Signs]) -> bool {
    let contradicts_itself = |label: &Label| {
        label
            .part_of_name
            .zip(label.number)
            .is_some_and(|(named, numbered)| named != numbered)
    };
    let contradicts = |own: &Signs| {
        let named = own.named.as_ref().map(|(tasks, _)| tasks);
        let is_misnumbered = named
            .zip(own.number())
            .is_some_and(|(tasks, task)| !tasks.contains(&task));
        (is_misnumbered && !own.is_copy(all))
            || contradicts_itself(&own.own_label)
            || contradicts_itself(&own.folder_label)
    };
    // A folder with files for several tasks has the number of the sheet.
    let in_numbered_folders = all
        .iter()
        .filter(|own| own.named.is_none())
        .filter_map(|own| own.folder_label.number.zip(own.own_label.part_of_name));
    let is_each_for_one_task = in_numbered_folders
        .unique()
        .map(|(folder, _)| folder)
        .all_unique();
    is_each_for_one_task && !all.iter().any(contradicts)
}

/// A name counts before a number in the same name. A folder counts before a part of a file's name.
fn owners_by_name(own: &Signs, all: &[Signs], numbers_hold: bool) -> Owners {
    let place = own
        .place()
        .filter(|(_, sign)| numbers_hold || *sign != Sign::Number);
    if own.named.is_some() && !(place.is_some() && own.is_copy(all)) {
        return own.named.clone();
    }
    let by_part = own
        .own_label
        .part_of_name
        .map(|task| (task, Sign::PartOfName));
    let by_number = own
        .own_label
        .number
        .filter(|_| numbers_hold)
        .map(|task| (task, Sign::Number));
    let found = match place {
        Some((_, Sign::Number)) => by_number.or(place),
        _ => place.or(by_part).or(by_number),
    };
    found.map(|(task, sign)| (vec![task], sign))
}

/// The one task that starts in a file called `Main`, or else the one that takes the file's language.
fn only_task_for(file: &File, own: &Signs, briefs: &[Brief]) -> Option<usize> {
    let starts_in_main = |task: &&usize| briefs[**task].languages.iter().any(expects_plain_main);
    let by_main = own
        .possible
        .iter()
        .filter(starts_in_main)
        .exactly_one()
        .ok();
    let names_no_file =
        |task: &&usize| briefs[**task].mains().next().is_none() && briefs[**task].files.is_empty();
    let by_language = own.possible.iter().exactly_one().ok().filter(names_no_file);
    by_main
        .filter(|_| is_main(&file.path))
        .or(by_language)
        .copied()
}
