//! The part of a program that one case reaches.
//!
//! All that any case reaches is built together, as that saves time. If it does not build, a
//! broken file must still cost only the cases that reach it.

use super::brief::add_needs;
use crate::model::{Language, Start};
use crate::runtime::Sources;
use crate::source::{Graph, Needs, Owner, Search};
use crate::text::split_folder;

/// `None` if a case with this `start` needs all the student's `sources`, or none.
pub fn part_for(start: &Start, sources: &Sources, language: &Language) -> Option<Sources> {
    // Python's frameworks go on with the other tests after a file that they can't import.
    if language.syntax?.runs_any_file() && start.suite().is_some() {
        return Some(Sources {
            is_unchecked: true,
            ..sources.clone()
        });
    }
    let graph = Graph::new(
        language,
        sources.files().map(|file| (file.clone(), Owner::Student)),
    );
    let index_of = |path: &String| sources.files().position(|file| file.path == *path);
    let called = Vec::from_iter(sources.called.iter().filter_map(index_of));
    let main = sources.main.clone().filter(|_| *start == Start::Main);
    let mut needs = Needs::default();
    add_needs(&mut needs, start, language.syntax);
    let first = main
        .as_ref()
        .or(sources.called.first())
        .or(sources.main.as_ref());
    let reach = graph.reach(&Search {
        roots: &Vec::from_iter(main.iter().filter_map(index_of)),
        home: first.map_or("", |path| split_folder(path).0),
        needs: &needs,
        favourites: &called,
        barred: &[],
        looks_far: true,
    });
    let own = (0..sources.own.len()).filter(|index| reach.files.contains(index));
    let own = Vec::from_iter(own.map(|index| sources.own[index].clone()));
    let is_a_part = !own.is_empty() && own.len() < sources.own.len();
    is_a_part.then(|| Sources {
        own,
        main,
        ..sources.clone()
    })
}
