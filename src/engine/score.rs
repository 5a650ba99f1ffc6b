//! From judgements to points and words.

use crate::judge;
use crate::model::{
    Case, CaseResult, Exercise, File, Judgement, Note, NoteResult, SourceText, SubmissionResult,
    Verdict,
};
use crate::text::clip;
use crate::words::Lang;

/// Characters of source that the results keep for one submission.
const MOST_SOURCE: usize = 40_000;

pub fn fill_in(
    result: &mut SubmissionResult,
    exercise: &Exercise,
    judgements: Vec<Judgement>,
    mut notes: Vec<Note>,
) {
    let remarks = judgements
        .iter()
        .filter_map(|judgement| judgement.remark.clone());
    notes.extend(remarks.map(Note::Remark));
    result.cases = exercise
        .cases
        .iter()
        .zip(judgements)
        .map(|(case, judgement)| case_result(case, judgement))
        .collect();
    result.notes = notes
        .into_iter()
        .map(|note| NoteResult {
            message: Lang::En.describe("note", &note),
            note,
        })
        .collect();
    judge::diagnose(result);
    super::marks::mark(result, &exercise.marks, &[]);
}

fn case_result(case: &Case, judgement: Judgement) -> CaseResult {
    let verdict = judgement.verdict();
    let points = match verdict {
        Verdict::Passed => Some(case.points),
        _ if verdict.is_open() => None,
        _ => Some(case.points.times(judgement.partial_credit)),
    };
    CaseResult {
        name: case.name.clone(),
        group: case.group.clone(),
        hidden: case.hidden,
        verdict,
        points,
        max_points: case.points,
        message: judgement
            .finding
            .as_ref()
            .map(|finding| Lang::En.describe("finding", finding)),
        finding: judgement.finding,
        // A hint is about a mistake in the case: not about a doubt, or a program that never ran.
        hint: case.hint.clone().filter(|_| {
            verdict == Verdict::RuleViolation
                || (verdict != Verdict::Passed && !verdict.is_open() && judgement.usage.is_some())
        }),
        evidence: judgement.evidence.map(Box::new),
        usage: judgement.usage,
    }
}

pub fn source_texts(files: &[File]) -> Vec<SourceText> {
    let mut room = MOST_SOURCE;
    let keep = |file: &File| {
        let text = clip(&file.text(), room);
        room = room.saturating_sub(text.chars().count());
        SourceText {
            path: file.path.clone(),
            text,
        }
    };
    files.iter().map(keep).collect()
}
