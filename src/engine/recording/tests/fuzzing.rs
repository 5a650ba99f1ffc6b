//! Damaged files in a results folder give an error or sound marks, and never a panic.

use std::fs;

use super::play::Step;
use super::tutor::Tutor;
use crate::engine::gradebook::Gradebook;
use crate::fuzz::{fuzz, fuzz_text};
use crate::model::Points;

fn busy_folder() -> Tutor {
    let mut tutor = Tutor::after_first_grading(true);
    for step in [
        Step::Override {
            student: 0,
            adds: true,
        },
        Step::Update {
            student: 1,
            quality: 3,
            has_time: true,
        },
    ] {
        tutor.take(step, None);
    }
    tutor
}

fn assert_sound(tutor: &Tutor) {
    let results = Gradebook::open(&tutor.path("out")).and_then(|book| book.results());
    for submission in results.into_iter().flat_map(|results| results.submissions) {
        assert!(
            submission
                .points
                .is_none_or(|points| points >= Points::ZERO)
        );
    }
}

#[test]
fn fuzzing_overrides_finds_no_panic() {
    let tutor = busy_folder();
    let samples = [
        "[[override]]\nsubmission = \"anna\"\ncase = \"run\"\npoints = 1.5\nreason = \"ä\"\n\n[[override]]\nsubmission = 'T0'\npoints = 2\n",
        "[[rubric]]\nname = 'a'\ntext = 'b'\n[[comment]]\nsubmission = 'anna'\nfile = 'a'\nline = 1\nrubric = 'a'\n\
         [[override]]\nsubmission = 'anna'\ngroup = 'run'\nadd = -1\nreplaces = ['a:1']\n[[choice]]\nsubmission = 'cem'\ngrade = 'v2'",
        "[[carry]]\nsubmission = 'ben'\nversion = '0123456789ab'\n[[drop]]\nsubmission = 'T0'\nversion = 'abcdef012345'",
    ];
    fuzz_text(&samples, |text| {
        fs::write(tutor.path("out/overrides.toml"), text).unwrap();
        assert_sound(&tutor);
    });
}

#[test]
fn fuzzing_the_record_finds_no_panic() {
    let tutor = busy_folder();
    let path = tutor.path("out/record.json");
    fuzz(&[fs::read(&path).unwrap()], |bytes| {
        fs::write(&path, bytes).unwrap();
        assert_sound(&tutor);
    });
}
