//! Goes through the folders of one submission, and sorts its files into sources, data and litter.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::PathBuf;

use bstr::ByteSlice;

use crate::intake::fault::Fault;
use crate::intake::limits::{self, Budget};
use crate::intake::tree::{Content, Folder, Item, Node};
use crate::intake::{archive, data, litter, names};
use crate::model::{EXERCISE_FILE, File, RESULTS_MARKER, Repair, Submission, Unusable};
use crate::text::file_name;

/// How far below a bundle's top a student's sources are looked for, as in `task/src/main/java/shop/`.
const DEEPEST_PROJECT: usize = 6;

/// Whether litter is worth a note.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    HandedIn,
    /// The student's own working folder.
    AtWork,
}

pub struct Wanted<'a> {
    pub is_source: &'a dyn Fn(&str) -> bool,
    /// Files on disk that the program must not get, even if they lie in its folder.
    pub secrets: &'a HashSet<PathBuf>,
    /// Files and folders on disk that are no part of the submission.
    pub left_out: &'a [PathBuf],
}

pub struct Walk<'a> {
    is_source: &'a dyn Fn(&str) -> bool,
    secrets: &'a HashSet<PathBuf>,
    left_out: &'a [PathBuf],
    pub data: Vec<(String, Content)>,
    pub empty_folders: Vec<String>,
    /// They are only opened if the code names them. A home folder's can be huge.
    hidden_folders: Vec<(String, Folder, usize)>,
    test_folders: Vec<(String, Folder, usize)>,
    /// Folders with an exercise or with results, which may hold hidden cases.
    not_data: Vec<String>,
    setting: Setting,
    pub budget: Budget,
    listed: usize,
    skipped: BTreeSet<String>,
    pub found: Submission,
    litter: Vec<String>,
    build_output: Vec<String>,
    pub archives: VecDeque<Located>,
    /// Opened only if there is no source elsewhere: a jar is more often a library.
    pub last_resorts: VecDeque<Located>,
    /// Why the first archive that failed did so.
    pub failure: Option<Unusable>,
}

pub struct Located {
    pub path: String,
    pub content: Content,
    /// In how many of the student's archives it lies.
    pub nesting: usize,
}

impl Located {
    pub fn unreadable(&self, fault: Fault) -> Unusable {
        let fault = if self.nesting == 0 {
            fault.in_download()
        } else {
            fault
        };
        fault.about(&self.path)
    }
}

impl<'a> Walk<'a> {
    pub fn new(setting: Setting, wanted: &Wanted<'a>) -> Self {
        Self {
            is_source: wanted.is_source,
            secrets: wanted.secrets,
            left_out: wanted.left_out,
            data: Vec::new(),
            empty_folders: Vec::new(),
            hidden_folders: Vec::new(),
            test_folders: Vec::new(),
            not_data: Vec::new(),
            setting,
            budget: Budget::for_submission(),
            listed: 0,
            skipped: BTreeSet::new(),
            found: Submission::default(),
            litter: Vec::new(),
            build_output: Vec::new(),
            archives: VecDeque::new(),
            last_resorts: VecDeque::new(),
            failure: None,
        }
    }

    pub fn visit_all(
        &mut self,
        items: &[Item],
        folder: &str,
        nesting: usize,
    ) -> Result<(), Unusable> {
        self.skipped
            .extend(litter::tool_folders(items).map(|name| format!("{folder}{name}")));
        for item in items {
            self.listed += 1;
            if self.listed > limits::LISTED_FILES {
                return Err(Unusable::TooManyFiles {
                    limit: limits::LISTED_FILES,
                });
            }
            self.visit(item, format!("{folder}{}", item.name), nesting)?;
        }
        Ok(())
    }

    fn visit(&mut self, item: &Item, path: String, nesting: usize) -> Result<(), Unusable> {
        match &item.node {
            Node::Stray => self.note(Repair::PathIgnored {
                file: item.name.clone(),
            }),
            _ if litter::is_system_file(&item.name) => self.litter.push(path),
            _ if litter::is_tools_own(&item.name) => {}
            _ if self
                .left_out
                .iter()
                .any(|path| item.disk_path() == Some(path)) => {}
            Node::Link if is_hidden(&path) => {}
            Node::Link => self.note(Repair::LinkIgnored { file: path }),
            Node::Folder(folder) if self.skipped.contains(&path) => {
                self.skip(folder, path, nesting)?
            }
            Node::Folder(folder) if item.name.starts_with('.') => {
                self.hidden_folders.push((path, folder.clone(), nesting));
            }
            Node::Folder(folder) => self.visit_folder(folder, path, nesting)?,
            Node::File(content) => self.visit_file(
                item,
                Located {
                    path,
                    content: content.clone(),
                    nesting,
                },
            )?,
        }
        Ok(())
    }

    fn visit_folder(
        &mut self,
        folder: &Folder,
        path: String,
        nesting: usize,
    ) -> Result<(), Unusable> {
        if path.split('/').count() > limits::FOLDER_DEPTH {
            return Err(Fault::TooDeep.about(&path));
        }
        let items = folder
            .items()
            .map_err(|error| Fault::Host(error).about(&path))?;
        // `python -m venv .` makes one of the project itself.
        if litter::is_environment(&items) && !items.iter().any(|item| (self.is_source)(&item.name))
        {
            self.build_output.push(path);
            return Ok(());
        }
        if self.may_hold_secrets(folder, &items) {
            self.not_data.push(format!("{path}/"));
        }
        let is_no_data =
            |item: &Item| litter::is_litter(&item.name) || litter::is_compiled(&item.name);
        if items.iter().all(is_no_data) && !self.is_not_data(&format!("{path}/")) {
            self.empty_folders.push(format!("{path}/"));
        }
        self.visit_all(&items, &format!("{path}/"), nesting)
    }

    /// An exercise or a results folder does, unless it is a bundle in which the student has worked.
    fn may_hold_secrets(&self, folder: &Folder, items: &[Item]) -> bool {
        let has = |name: &str| items.iter().any(|item| item.name == name);
        if !has(EXERCISE_FILE) && !has(RESULTS_MARKER) {
            return false;
        }
        let depth = if has(RESULTS_MARKER) {
            0
        } else {
            DEEPEST_PROJECT
        };
        match (self.setting, folder) {
            (Setting::HandedIn, _) => !self.has_source(items, depth),
            // The secrets of the exercise that is being checked are known one by one.
            (_, Folder::OnDisk(path)) => {
                has(RESULTS_MARKER) || !self.secrets.iter().any(|secret| secret.starts_with(path))
            }
            _ => true,
        }
    }

    fn has_source(&self, items: &[Item], depth: usize) -> bool {
        items.iter().any(|item| match item.folder() {
            Some(folder) => {
                depth > 0
                    && folder
                        .items()
                        .is_ok_and(|inside| self.has_source(&inside, depth - 1))
            }
            None => (self.is_source)(&item.name),
        })
    }

    /// For a folder that holds a tool's output, or the project's tests.
    fn skip(&mut self, folder: &Folder, path: String, nesting: usize) -> Result<(), Unusable> {
        self.empty_folders.push(format!("{path}/"));
        self.build_output.push(path.clone());
        if litter::is_handwritten(&path) {
            self.test_folders.push((path, folder.clone(), nesting));
            return Ok(());
        }
        let items = folder
            .items()
            .map_err(|error| Fault::Host(error).about(&path))?;
        let data = items.into_iter().filter(litter::is_data_among_output);
        self.visit_all(&Vec::from_iter(data), &format!("{path}/"), nesting)
    }

    /// With no source elsewhere, the program can only be among the tests.
    pub fn visit_test_folders(&mut self) -> Result<(), Unusable> {
        for (path, folder, nesting) in std::mem::take(&mut self.test_folders) {
            self.build_output.retain(|skipped| *skipped != path);
            self.visit_folder(&folder, path, nesting)?;
        }
        Ok(())
    }

    pub fn visit_named_hidden_folders(&mut self) -> Result<(), Unusable> {
        let code = self.code();
        while let Some((path, folder, nesting)) = self.hidden_folders.pop() {
            if code.contains_str(file_name(&path)) {
                self.visit_folder(&folder, path, nesting)?;
            }
        }
        Ok(())
    }

    /// All sources that have been found so far, one after the other.
    pub fn code(&self) -> Vec<u8> {
        let sources = self.found.files.iter();
        Vec::from_iter(sources.map(|file| &file.bytes[..])).concat()
    }

    fn is_not_data(&self, path: &str) -> bool {
        self.not_data.iter().any(|folder| path.starts_with(folder))
    }

    fn visit_file(&mut self, item: &Item, file: Located) -> Result<(), Unusable> {
        let is_hidden = is_hidden(&file.path);
        if (self.is_source)(&item.name) && !is_hidden {
            if item.recoded {
                self.note(Repair::NameEncoding {
                    file: file.path.clone(),
                });
            }
            return self.read(&file, file.path.clone());
        }
        if !is_hidden {
            self.found.others.push(file.path.clone());
        }
        let on_disk = item.disk_path();
        if on_disk.is_some_and(|path| self.secrets.contains(path)) || self.is_not_data(&file.path) {
            return Ok(());
        }
        if archive::has_archive_name(&item.name) && !is_hidden {
            self.archives.push_back(file);
        } else if names::extension(&item.name) == "jar" && !is_hidden {
            self.last_resorts.push_back(file);
        } else {
            self.data.push((file.path, file.content));
        }
        Ok(())
    }

    fn read(&mut self, file: &Located, path: String) -> Result<(), Unusable> {
        if self.found.files.len() >= limits::SOURCE_FILES {
            return Err(Unusable::TooManyFiles {
                limit: limits::SOURCE_FILES,
            });
        }
        let held: u64 = self
            .found
            .files
            .iter()
            .map(|file| file.bytes.len() as u64)
            .sum();
        let size = file
            .content
            .size()
            .map_err(|fault| file.unreadable(fault))?;
        if size > limits::SOURCE_BYTES - held {
            return Err(Fault::TooLarge(limits::SOURCE_BYTES).about(&path));
        }
        self.budget
            .spend_bytes(size)
            .map_err(|fault| fault.about(&path))?;
        let mut bytes = Vec::new();
        file.content
            .copy_to(&mut bytes)
            .map_err(|fault| file.unreadable(fault))?;
        self.found.files.push(File { path, bytes });
        Ok(())
    }

    pub fn note(&mut self, repair: Repair) {
        self.found.repairs.push(repair);
    }

    pub fn finish(mut self) -> Result<Submission, Unusable> {
        if self.found.files.is_empty() {
            if let Some(cause) = self.failure {
                return Err(cause);
            }
            if self.found.others.is_empty() {
                return Err(why_nothing(&self.found.repairs));
            }
        }
        let code = self.code();
        if self.setting == Setting::HandedIn {
            let repairs = &mut self.found.repairs;
            repairs.extend(a_few(self.litter).map(|files| Repair::Litter { files }));
            repairs.extend(a_few(self.build_output).map(|files| Repair::BuildOutput { files }));
        }
        let jars = self
            .last_resorts
            .into_iter()
            .map(|jar| (jar.path, jar.content));
        self.data.extend(jars);
        (self.found.data, self.found.left_out) = data::read(self.data, &code)?;
        let left_out = a_few(self.found.left_out.clone());
        let repairs = &mut self.found.repairs;
        repairs.extend(left_out.map(|files| Repair::DataLeftOut { files }));
        let folders = self.empty_folders.into_iter().take(limits::DATA_FILES);
        self.found
            .data
            .extend(folders.map(|path| File::new(path, "")));
        Ok(self.found)
    }
}

fn is_hidden(path: &str) -> bool {
    path.starts_with('.') || path.contains("/.")
}

fn why_nothing(repairs: &[Repair]) -> Unusable {
    let link = repairs.iter().find_map(|repair| match repair {
        Repair::LinkIgnored { file } | Repair::PathIgnored { file } => Some(file.clone()),
        _ => None,
    });
    link.map_or(Unusable::Empty, |file| Unusable::OnlyLinks { file })
}

/// Enough for a note, or `None` if there are none.
fn a_few(mut paths: Vec<String>) -> Option<Vec<String>> {
    if paths.len() > 5 {
        paths.truncate(4);
        paths.push("…".to_owned());
    }
    (!paths.is_empty()).then_some(paths)
}
