//! The files of one language in a project, indexed by their names and by what they define.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use crate::model::{File, Language, Syntax};
use crate::source::masked;
use crate::source::outline::{Outline, Starts, java_heading, outline};
use crate::text::{file_name, file_stem, split_folder};

/// A file is known by its index. It is parsed only once something is asked about it.
pub struct Graph<'a> {
    pub language: &'a Language,
    nodes: Vec<Node>,
    /// By the file's name without its ending, in small letters.
    by_stem: HashMap<String, Vec<usize>>,
    by_definition: OnceCell<HashMap<String, Vec<usize>>>,
}

struct Node {
    file: File,
    owner: Owner,
    outline: OnceCell<Arc<Outline>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Owner {
    Student,
    /// It lies where the student had their copy of a file of the course, and has the course's content.
    Copy,
    /// Its path starts in the folder of the student's program.
    Course,
    /// The same, for a file that only counts where the student has nothing in its place.
    StandIn,
}

impl<'a> Graph<'a> {
    pub fn new(language: &'a Language, files: impl IntoIterator<Item = (File, Owner)>) -> Self {
        let node = |(file, owner)| Node {
            file,
            owner,
            outline: OnceCell::new(),
        };
        let nodes: Vec<Node> = files.into_iter().map(node).collect();
        let mut by_stem: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, node) in nodes.iter().enumerate() {
            let stem = file_stem(&node.file.path).to_lowercase();
            by_stem.entry(stem).or_default().push(index);
        }
        Self {
            language,
            nodes,
            by_stem,
            by_definition: OnceCell::new(),
        }
    }

    pub fn syntax(&self) -> Option<Syntax> {
        self.language.syntax
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.nodes.len()
    }

    pub fn owned_by(&self, owner: Owner) -> impl Iterator<Item = usize> {
        self.all().filter(move |&index| self.owner(index) == owner)
    }

    pub fn file(&self, index: usize) -> &File {
        &self.nodes[index].file
    }

    pub fn owner(&self, index: usize) -> Owner {
        self.nodes[index].owner
    }

    pub fn outline(&self, index: usize) -> &Outline {
        let node = &self.nodes[index];
        node.outline
            .get_or_init(|| outline(self.syntax(), &node.file.text()))
    }

    /// Where it lies if the student's program is in the folder `home`.
    pub fn path(&self, index: usize, home: &str) -> Cow<'_, str> {
        let path = &self.file(index).path;
        match self.owner(index) {
            Owner::Student | Owner::Copy => path.into(),
            Owner::Course | Owner::StandIn => format!("{home}{path}").into(),
        }
    }

    /// The file's folder, without those of its Java package.
    pub fn source_root(&self, index: usize) -> &str {
        let file = self.file(index);
        match self.syntax() {
            Some(Syntax::Java) => java_heading(&file.text()).source_root(&file.path),
            _ => split_folder(&file.path).0,
        }
    }

    /// An exercise's own `entry` comes before what the grammar says.
    pub fn starts(&self, index: usize) -> Starts {
        let file = self.file(index);
        if !self.language.is_source(&file.path) {
            return Starts::No;
        }
        let Some(entry) = &self.language.entry else {
            return self.outline(index).starts;
        };
        let code = match self.syntax() {
            Some(syntax) => masked(syntax, &file.text()),
            None => file.text().into_owned(),
        };
        match entry.is_match(&code) {
            true => Starts::Yes,
            false => Starts::No,
        }
    }

    /// In any letter case, and with any ending.
    pub(super) fn with_stem(&self, stem: &str) -> &[usize] {
        let found = self.by_stem.get(&stem.to_lowercase());
        found.map_or(&[], Vec::as_slice)
    }

    /// In any letter case.
    pub(super) fn with_name_of(&self, path: &str) -> impl Iterator<Item = usize> {
        let name = file_name(path).to_lowercase();
        let alike = self.with_stem(file_stem(path)).iter().copied();
        alike.filter(move |&index| file_name(&self.file(index).path).to_lowercase() == name)
    }

    pub(super) fn defining(&self, name: &str) -> &[usize] {
        let index_all = || {
            let mut all: HashMap<String, Vec<usize>> = HashMap::new();
            for index in self.all() {
                for definition in &self.outline(index).definitions {
                    let definers = all.entry(definition.name.clone()).or_default();
                    definers.extend((definers.last() != Some(&index)).then_some(index));
                }
            }
            all
        };
        let found = self.by_definition.get_or_init(index_all).get(name);
        found.map_or(&[], Vec::as_slice)
    }
}
