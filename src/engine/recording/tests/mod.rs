//! Plays random months of a tutor's work on a real results folder, and compares every mark with a model.

mod commands;
mod decisions;
mod fake;
mod fuzzing;
mod model;
mod play;
mod tutor;

use proptest::prelude::*;

use self::play::{Step, play};
use self::tutor::Kill;
use crate::engine::workers;

const SEQUENCES: u32 = 1000;
const PARTS: u32 = 4;
const MOST_STEPS: usize = 14;

fn any_step() -> impl Strategy<Value = (Step, Option<Kill>)> {
    let student = || 0..model::STUDENTS;
    let mostly = || prop::bool::weighted(0.8);
    let step = prop_oneof![
        4 => (student(), 0..5_i64).prop_map(|(student, quality)| Step::HandIn { student, quality }),
        3 => (0..3_usize, mostly()).prop_map(|(age, has_times)| Step::Grade { age, has_times }),
        3 => (student(), 0..5_i64, mostly()).prop_map(|(student, quality, has_time)| Step::Update { student, quality, has_time }),
        1 => (0..2_usize).prop_map(|age| Step::Merge { age }),
        1 => Just(Step::Regrade),
        1 => (any::<bool>(), mostly()).prop_map(|(keeps_best, counts_lateness)| Step::Edit { keeps_best, counts_lateness }),
        1 => (student(), prop::option::of(0..2_u8)).prop_map(|(student, team)| Step::ChangeTeam { student, team }),
        1 => (student(), 1..9_i64).prop_map(|(student, day)| Step::Extend { student, day }),
        2 => (student(), any::<bool>()).prop_map(|(student, adds)| Step::Override { student, adds }),
        2 => student().prop_map(|student| Step::Review { student }),
        2 => (student(), any::<bool>()).prop_map(|(student, carries)| Step::Handover { student, carries }),
        1 => (student(), 0..3_usize).prop_map(|(student, place)| Step::Withdraw { student, place }),
    ];
    let kill =
        prop::sample::select(&[Kill::WhileJudging, Kill::BeforeCommit, Kill::AfterCommit][..]);
    (step, prop::option::weighted(0.15, kill))
}

#[test]
fn any_order_of_commands_gives_the_marks_of_the_model() {
    let parts = Vec::from_iter(0..PARTS);
    workers::map(&parts, workers::cores(), |&part| {
        let config = ProptestConfig {
            cases: SEQUENCES / PARTS,
            rng_seed: prop::test_runner::RngSeed::Fixed(part.into()),
            ..crate::seeded_properties()
        };
        let steps = prop::collection::vec(any_step(), 4..=MOST_STEPS);
        proptest!(config, |(keeps_best in any::<bool>(), steps in steps)| play(keeps_best, &steps));
    });
}
