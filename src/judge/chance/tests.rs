use proptest::prelude::*;

use super::*;
use crate::exercise::checks::{Budget, Outcomes};
use crate::model::{Draw, Finding, Imbalance, JudgeFinding};

/// The random numbers of a simulated program.
struct Dice {
    script: std::vec::IntoIter<u64>,
    state: u64,
    made: Vec<Draw>,
}

impl Dice {
    /// As the language's own generator would: seeded, but not scripted or traced.
    fn own(&mut self, range: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        (word ^ (word >> 31)) % range
    }

    fn draw(&mut self, range: u64) -> u64 {
        let value = self.script.next().unwrap_or_else(|| self.own(range)) % range;
        self.made.push(Draw { range, value });
        value
    }
}

struct Simulated<F>(F);

impl<F: FnMut(&mut Dice) -> u64> Subject for Simulated<F> {
    fn observe(&mut self, luck: &Luck) -> Result<Observation, Interruption> {
        let mut dice = Dice {
            script: luck.draws.clone().into_iter(),
            state: luck.seed,
            made: Vec::new(),
        };
        Ok(Observation {
            outcome: self.0(&mut dice).to_string(),
            draws: dice.made,
        })
    }
}

fn seeded(outcomes: &Outcomes, seed: u64, program: impl FnMut(&mut Dice) -> u64) -> Survey {
    let target = Target {
        outcomes,
        aspects: Vec::new(),
    };
    survey(&mut Simulated(program), &target, Budget::default(), seed).unwrap()
}

fn of(count: u64, program: impl FnMut(&mut Dice) -> u64) -> Survey {
    seeded(&Outcomes::Count(count), 1, program)
}

fn imbalance(survey: Survey) -> Imbalance {
    match survey.finding {
        Some(Finding::Judge(JudgeFinding::Uneven(found) | JudgeFinding::UnevenSample(found))) => {
            *found
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn leaves_at_different_depths_add_up_exactly() {
    let survey = of(4, |dice| match dice.draw(2) {
        0 => dice.draw(2),
        _ => 2 + (dice.draw(3) + dice.draw(2)) % 2,
    });
    assert_eq!((survey.finding, survey.samples), (None, None));
}

#[test]
fn a_bias_of_one_in_ten_thousand_is_found_with_draws_that_show_it() {
    let found = imbalance(of(2, |dice| u64::from(dice.draw(10_000) > 5000)));
    assert_eq!(
        (&*found.likeliest_amount, &*found.likeliest_replay),
        ("5001/10000", "--draws 0")
    );
    assert_eq!(found.rarest_replay.as_deref(), Some("--draws 5001"));
}

#[test]
fn drawing_again_and_other_sources_of_chance_pass_the_statistical_test() {
    let draws_again = |dice: &mut Dice| {
        std::iter::repeat_with(|| dice.draw(8))
            .find(|&value| value < 6)
            .unwrap()
    };
    for survey in [
        of(6, draws_again),
        of(6, |dice| dice.own(6)),
        of(6, |dice| dice.draw(2) * 3 + dice.own(3)),
    ] {
        assert!(survey.finding.is_none() && survey.samples.is_some());
    }
}

#[test]
fn the_statistical_test_finds_a_slight_bias_and_a_sparse_one() {
    assert!(imbalance(of(6, |dice| dice.own(40) % 6)).runs > 2000);
    assert_eq!(
        imbalance(of(1_000_000, |dice| dice.own(20_000))).rarest,
        None
    );
}

#[test]
fn a_program_that_never_varies_fails_exactly() {
    assert_eq!(imbalance(of(6, |_| 4)).likeliest_amount, "1");
}

#[test]
fn a_bias_that_the_seed_does_not_repeat_is_left_to_a_person() {
    let mut runs = 0;
    let clock = |_: &mut Dice| {
        runs += 1;
        runs / 3 % 5
    };
    assert_eq!(
        of(6, clock).finding,
        Some(crate::model::Doubt::Unrepeatable.into())
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..crate::seeded_properties() })]

    #[test]
    fn a_fair_program_passes_whatever_the_seed(seed: u64, exponent in 1..40_u32) {
        let count = 1 << exponent;
        prop_assert_eq!(seeded(&Outcomes::Count(count), seed, |dice| dice.own(count)).finding, None);
    }

    #[test]
    fn fair_weights_pass_both_checks(seed: u64, weights in prop::collection::vec(1..200_u64, 2..8)) {
        let names = weights.iter().enumerate().flat_map(|(name, &weight)| vec![name as u64; weight as usize]);
        let urn: Vec<u64> = names.collect();
        let outcomes = Outcomes::Weighted((0..).map(|name: u64| name.to_string()).zip(weights).collect());
        let exact = seeded(&outcomes, seed, |dice| urn[dice.draw(urn.len() as u64) as usize]);
        prop_assert_eq!((exact.finding, exact.samples), (None, None));
        prop_assert_eq!(seeded(&outcomes, seed, |dice| urn[dice.own(urn.len() as u64) as usize]).finding, None);
    }
}
