use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::model::{
    Amount, Judged, LateRule, ManualPoints, Marks, Origin, Override, Points, SubmissionResult,
    Verdict,
};
use crate::store;

fn points(tenths: i64) -> Points {
    Points::ONE.share(tenths, 10)
}

/// Cases `0`, `1` and so on, of one point each. The first three are one group.
fn submission(verdicts: &[Verdict], minutes_late: i64) -> (Judged, Origin) {
    let case = |(number, &verdict): (usize, &Verdict)| {
        let earned = if verdict == Verdict::Passed { 1 } else { 0 };
        serde_json::from_value(serde_json::json!({
            "name": number.to_string(), "group": (number / 3).to_string(), "hidden": false, "verdict": verdict,
            "points": (!verdict.is_open()).then_some(earned), "max_points": 1,
        }))
        .unwrap()
    };
    let judged = Judged {
        cases: verdicts.iter().enumerate().map(case).collect(),
        ..Judged::default()
    };
    let origin = Origin {
        minutes_late: Some(minutes_late),
        ..Origin::default()
    };
    (judged, origin)
}

fn rules() -> Marks {
    let late = LateRule {
        deadline: None,
        grace_minutes: 15,
        per_day: points(5),
        at_most: points(20),
    };
    Marks {
        all_or_nothing: vec!["0".to_owned()],
        late: Some(late),
        ..Marks::default()
    }
}

fn any_submission() -> impl Strategy<Value = (Judged, Origin)> {
    let verdict = prop::sample::select(
        &[
            Verdict::Passed,
            Verdict::Passed,
            Verdict::Timeout,
            Verdict::NeedsReview,
        ][..],
    );
    (prop::collection::vec(verdict, 5), -100i64..10_000)
        .prop_map(|(verdicts, late)| submission(&verdicts, late))
}

fn any_overrides() -> impl Strategy<Value = Vec<Override>> {
    let one = (0u8..8, any::<bool>(), 0i64..=10).prop_map(|(part, adds, tenths)| Override {
        case: (part < 5).then(|| part.to_string()),
        group: (part > 5).then(|| (part - 6).to_string()),
        amount: if adds {
            Amount::Add(-points(tenths))
        } else {
            Amount::Points(points(tenths))
        },
        ..Override::default()
    });
    prop::collection::vec(one, 0..4).prop_map(|all| {
        all.into_iter()
            .unique_by(|entry| (entry.case.clone(), entry.group.clone()))
            .collect()
    })
}

fn marked_by(
    (judged, origin): (Judged, Origin),
    marks: &Marks,
    overrides: &[Override],
) -> SubmissionResult {
    let whose = Attribution {
        origin,
        ..Attribution::default()
    };
    let mut by_hand = ByHand::default();
    by_hand.overrides = overrides.to_vec();
    mark(judged, whose, marks, &by_hand)
}

fn marked(submission: (Judged, Origin), overrides: &[Override]) -> SubmissionResult {
    marked_by(submission, &rules(), overrides)
}

#[test]
fn each_day_that_has_begun_counts_after_the_grace() {
    for (minutes, tenths) in [(15, 40), (16, 35), (1440, 35), (1441, 30), (100_000, 20)] {
        let mark = marked(submission(&[Verdict::Passed; 4], minutes), &[]).points;
        assert_eq!(mark, Some(points(tenths)), "{minutes} minutes");
    }
}

fn with_style() -> Marks {
    Marks {
        manual: vec![ManualPoints {
            name: "style".to_owned(),
            points: Points::ONE,
            bonus: false,
        }],
        ..rules()
    }
}

proptest! {
    #![proptest_config(crate::seeded_properties())]

    #[test]
    fn what_was_judged_is_imported_from_any_mark(submission in any_submission(), overrides in any_overrides()) {
        let sample = include_str!("../../../tests/samples/format-1/results/results.json");
        let mut results: crate::model::Results = serde_json::from_str(sample).unwrap();
        results.marks = with_style();
        results.submissions = vec![marked_by(submission.clone(), &results.marks, &overrides)];
        let saved = serde_json::to_string(&results).unwrap();
        let (record, contents) = store::import("none".as_ref(), serde_json::from_str(&saved).unwrap());
        let judged = contents.judged(record.attempts[0].imported_judging().unwrap()).unwrap();
        prop_assert_eq!(judged, submission.0);
    }

    #[test]
    fn a_mark_is_the_sum_of_its_parts_and_in_range(submission in any_submission(), overrides in any_overrides()) {
        let result = marked(submission, &overrides);
        let parts = result.cases.iter().filter_map(|case| case.points).chain(result.adjustments.iter().map(|entry| entry.points));
        let is_settled = result.cases.iter().all(|case| case.points.is_some()) || overrides.iter().any(|entry| entry.part().is_none() && matches!(entry.amount, Amount::Points(_)));
        prop_assert_eq!(result.points, is_settled.then_some(parts.sum()));
        prop_assert!(result.points.is_none_or(|points| (Points::ZERO..=result.max_points).contains(&points)));
    }
}
