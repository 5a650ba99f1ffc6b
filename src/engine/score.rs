//! From judgements to points and words.

use itertools::Itertools;

use crate::exercise::Case;
use crate::model::{
    CaseResult, Diagnosis, File, Finding, Judgement, Note, NoteResult, Points, SourceText, Spot,
    Verdict,
};
use crate::words::Lang;

/// The bytes of what it printed that a submission keeps in full excerpts.
const RATION: usize = 64 * 1024;
const LINES_PAST_THE_RATION: usize = 5;

pub fn worded(note: Note) -> NoteResult {
    NoteResult {
        message: Lang::En.describe("note", &note),
        note,
        task: None,
    }
}

pub fn case_result(case: &Case, judgement: Judgement) -> CaseResult {
    let row = row(&case.name, &case.group, case.points, judgement);
    // A hint is about a mistake in the case: not about a doubt, or a program that never ran.
    let has_failed_run =
        row.verdict != Verdict::Passed && !row.verdict.is_open() && row.usage.is_some();
    let hint = case
        .hint
        .clone()
        .filter(|_| has_failed_run || row.verdict == Verdict::RuleViolation);
    CaseResult {
        hidden: case.hidden,
        bonus: case.is_bonus,
        hint,
        ..row
    }
}

pub fn row(name: &str, group: &str, max_points: Points, judgement: Judgement) -> CaseResult {
    let verdict = judgement.verdict();
    let points = match verdict {
        Verdict::Passed => Some(max_points),
        _ if verdict.is_open() => None,
        _ => Some(max_points.times(judgement.partial_credit)),
    };
    let describe = |finding| Lang::En.describe("finding", finding);
    CaseResult {
        name: name.to_owned(),
        group: group.to_owned(),
        hidden: false,
        bonus: false,
        verdict,
        points,
        max_points,
        message: judgement.finding.as_ref().map(describe),
        finding: judgement.finding,
        hint: None,
        evidence: judgement.evidence.map(Box::new),
        usage: judgement.usage,
    }
}

pub fn source_texts(files: &[File]) -> Vec<SourceText> {
    let keep = |file: &File| SourceText {
        path: file.path.clone(),
        text: file.text().into_owned(),
        shape: None,
    };
    files.iter().map(keep).collect()
}

/// A debug print fills the excerpts of every case, and a class's results are all in memory at once.
pub fn ration_excerpts(cases: &mut [CaseResult], sources: &[SourceText]) {
    let mut kept = 0;
    // Students see only the visible cases, so those are served first.
    for case in cases.iter_mut().sorted_by_key(|case| case.hidden) {
        let line = case.finding.as_ref().and_then(Finding::line).unwrap_or(1);
        let partial = case.usage.iter_mut().flat_map(|usage| &mut usage.partial);
        for evidence in case.evidence.iter_mut().chain(partial) {
            let output = evidence.output.iter_mut().map(|output| (output, line));
            let stderr = evidence.stderr.iter_mut().map(|stderr| (stderr, 1));
            for (excerpt, line) in output.chain(stderr) {
                kept += excerpt.lines.text().len();
                // Reports read the place of a crash from its trace.
                if kept > RATION && Spot::in_trace(excerpt.lines.text(), sources).is_empty() {
                    *excerpt = excerpt.narrowed(line, LINES_PAST_THE_RATION);
                }
            }
        }
    }
}

/// A hint is about its case's own difficulty. It would mislead where the failure is about something else.
pub fn drop_idle_hints(cases: &mut [CaseResult]) {
    let runs = Vec::from_iter(
        cases
            .iter()
            .filter(|case| case.usage.is_some())
            .map(|case| &case.finding),
    );
    let breaks_down = |finding: &Finding| {
        finding.verdict() != Verdict::WrongOutput || matches!(finding, Finding::NoOutput { .. })
    };
    let all_break_alike =
        runs.len() > 1 && runs.iter().all_equal() && runs[0].as_ref().is_some_and(breaks_down);
    for case in cases.iter_mut().filter(|case| case.usage.is_some()) {
        let broke_after_the_answer = matches!(
            case.finding,
            Some(
                Finding::Crashed {
                    output_matched: true,
                    ..
                } | Finding::Signalled {
                    output_matched: true,
                    ..
                }
            )
        );
        if all_break_alike
            || broke_after_the_answer
            || case.diagnosis().is_some_and(Diagnosis::is_beside_the_task)
        {
            case.hint = None;
        }
    }
}
