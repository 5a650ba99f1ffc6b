use itertools::Itertools;
use proptest::prelude::*;

use super::mark::mark;
use super::*;
use crate::model::{
    Amount, Judged, LateRule, ManualPoints, Marks, Origin, Override, Points, SubmissionResult,
    Verdict, Versions,
};
use crate::store::{self, TutorsFile};

fn points(tenths: i64) -> Points {
    Points::ONE.share(tenths, 10)
}

/// Cases `0`, `1` and so on, of one point each. The first three are one group.
fn submission(verdicts: &[Verdict], minutes_late: i64) -> Judged {
    let case = |(number, &verdict): (usize, &Verdict)| {
        let earned = if verdict == Verdict::Passed { 1 } else { 0 };
        serde_json::from_value(serde_json::json!({
            "name": number.to_string(), "group": (number / 3).to_string(), "hidden": false, "verdict": verdict,
            "points": (!verdict.is_open()).then_some(earned), "max_points": 1,
        }))
        .unwrap()
    };
    Judged {
        cases: verdicts.iter().enumerate().map(case).collect(),
        origin: Origin {
            minutes_late: Some(minutes_late),
            ..Origin::default()
        },
        ..Judged::default()
    }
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

fn any_submission() -> impl Strategy<Value = Judged> {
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

fn by_hand(overrides: &[Override]) -> decisions::ByHand {
    decisions::ByHand {
        overrides: overrides.to_vec(),
        ..Default::default()
    }
}

fn marked(judged: Judged, overrides: &[Override]) -> SubmissionResult {
    mark(judged, &rules(), by_hand(overrides))
}

#[test]
fn each_day_that_has_begun_counts_after_the_grace() {
    for (minutes, tenths) in [(15, 40), (16, 35), (1440, 35), (1441, 30), (100_000, 20)] {
        let mark = marked(submission(&[Verdict::Passed; 4], minutes), &[]).points;
        assert_eq!(mark, Some(points(tenths)), "{minutes} minutes");
    }
}

#[test]
fn fuzzing_overrides_finds_no_panic() {
    let sample = "[[override]]\nsubmission = \"anna\"\ncase = \"1\"\npoints = 1.5\nreason = \"ä\"\n\n[[override]]\nsubmission = 7\npoints = 2\n";
    let comments = "[[rubric]]\nname = 'a'\ntext = 'b'\ndeduct = 1\n[[comment]]\nsubmission = 'anna'\nfile = 'a'\nline = 1\nrubric = 'a'\n[[override]]\nsubmission = 'anna'\ngroup = '0'\nadd = -1\nreplaces = ['a:1']\n[[choice]]\nsubmission = 7\ngrade = 'v2'";
    let mut judged = Judged {
        id: "anna".to_owned(),
        ..submission(&[Verdict::Passed; 2], 0)
    };
    judged.origin.team = Some("7".to_owned());
    let mut results: crate::model::Results = serde_json::from_str(include_str!(
        "../../../tests/samples/format-1/results/results.json"
    ))
    .unwrap();
    results.marks = with_style();
    results.submissions = vec![mark(judged.clone(), &results.marks, by_hand(&[]))];
    crate::fuzz::fuzz_text(&[sample, comments], |text| {
        let file = TutorsFile {
            path: String::new(),
            tutor: None,
            text: text.to_owned(),
        };
        if let Ok(decisions) = Subject::of_results(&results).read(&[file]) {
            let submission = mark(
                judged.clone(),
                &results.marks,
                decisions.of("anna", &Versions::default(), &[]),
            );
            assert!(
                submission
                    .points
                    .is_none_or(|points| points >= Points::ZERO)
            );
        }
    });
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
    fn what_was_judged_is_read_back_from_any_mark(judged in any_submission(), overrides in any_overrides()) {
        let marks = with_style();
        let saved = serde_json::to_string(&mark(judged.clone(), &marks, by_hand(&overrides))).unwrap();
        prop_assert_eq!(store::facts::attempts(serde_json::from_str(&saved).unwrap(), &marks), [judged]);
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
