//! The results folder on a real disk, with no program to grade.

use std::fs;
use std::io;

use super::*;
use crate::model::Judged;

fn judged(source_hash: &str) -> Judged {
    Judged {
        source_hash: source_hash.to_owned(),
        ..Judged::default()
    }
}

fn judging(file: &str) -> Judging {
    Judging {
        tasks: vec![(None, file.to_owned())],
        ..Judging::default()
    }
}

#[test]
fn what_was_judged_is_stored_once_and_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let contents = Contents::of(folder.path());
    let names = ["a", "b", "a"].map(|hash| contents.keep_judged(&judged(hash)).unwrap());
    assert!(names[0] == names[2] && names[0] != names[1]);
    assert_eq!(contents.judged(&judging(&names[1])).unwrap(), judged("b"));
    assert!(!contents.has_judged(&judging("unknown")));
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grades.csv");
    write_atomically(&path, |out| out.write_all(b"old")).unwrap();
    let failed = write_atomically(&path, |out| {
        out.write_all(b"half")?;
        Err(io::Error::other("the disk is full"))
    });
    assert!(failed.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_cache_keeps_only_what_the_last_grading_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let load = |cache: &Cache, key| cache.with_slot(key, |slot| slot.load::<u32>());
    let first = Cache::inside(folder.path());
    first.with_slot("kept", |slot| slot.save(&1));
    first.with_slot("idle", |slot| slot.save(&2));

    let second = Cache::inside(folder.path());
    assert_eq!(load(&second, "kept"), Some(1));
    second.prune();
    let third = Cache::inside(folder.path());
    assert_eq!(
        [load(&third, "kept"), load(&third, "idle")],
        [Some(1), None]
    );
}

#[test]
fn a_damaged_entry_of_the_cache_counts_as_missing() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::inside(folder.path());
    cache.with_slot("key", |slot| slot.save(&"no number"));
    assert_eq!(cache.with_slot("key", |slot| slot.load::<u32>()), None);
}

#[test]
fn a_folder_with_other_files_is_not_taken_for_results() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("thesis.tex"), "").unwrap();
    assert!(ResultsFolder::claim(folder.path()).is_err());
    assert!(ResultsFolder::claim(&folder.path().join("new")).is_ok());
}
