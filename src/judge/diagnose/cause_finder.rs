//! Runs changed copies of a program to learn why it failed a case. No verdict depends on them.

use std::time::Duration;

use itertools::Itertools;
use lazy_regex::regex;

use super::signs;
use crate::exercise::Case;
use crate::model::{
    CaseResult, Diagnosis, Ending, Excerpt, Feed, File, Finding, JudgeFinding, Limits, Profile,
    Run, Setup, SourceText, Spot, Verdict,
};
use crate::runner::Program;
use crate::runtime::workdir::paths_in;
use crate::runtime::{Edit, Suspicion, with_loop_counters};
use crate::sandbox::Limit;
use crate::text::file_name;

/// Each costs a build or more.
const MOST_FAILURES: usize = 3;
const MOST_EDITS_TRIED: usize = 6;
const MOST_FRAMES: usize = 8;
/// With less, how far a loop gets depends on the program's start and on what a pipe holds.
const LEAST_TIME: Duration = Duration::from_secs(1);
const LEAST_OUTPUT: u64 = 1 << 19;

/// A cause, if one was found, with its line and that line's callers.
type Answer = (Option<Diagnosis>, Vec<Spot>);

pub struct CauseFinder<'a> {
    pub program: &'a Program,
    pub sources: &'a [SourceText],
    /// Whether a variant passes the case.
    pub passes: &'a dyn Fn(&Case, &mut Program) -> bool,
}

impl CauseFinder<'_> {
    /// Looks into the first visible failures that differ and have no diagnosis yet.
    pub fn explain(&self, cases: &[Case], results: &mut [CaseResult]) {
        let is_open = |(case, result): &(&Case, &mut CaseResult)| {
            let is_one_run = case.check.is_repeatable(false);
            let has_failed = result.usage.is_some()
                && result.verdict != Verdict::Passed
                && !result.verdict.is_open();
            !case.hidden
                && is_one_run
                && has_failed
                && !result.finding.as_ref().is_some_and(is_explained)
                && result.diagnosis().is_none_or(is_only_a_symptom)
        };
        let open = cases
            .iter()
            .zip(results)
            .filter(is_open)
            .unique_by(|(_, result)| result.finding.clone());
        let mut sanitized = None;
        for (case, result) in open.take(MOST_FAILURES) {
            let sanitized = sanitized.get_or_insert_with(|| self.sanitized());
            let undefined = sanitized
                .as_mut()
                .and_then(|variant| self.undefined_behaviour(case, result, variant));
            let long_loop = || self.long_loop(case, result.finding.as_ref()?);
            let answer = match undefined {
                // Any sum overflows in a loop that never ends.
                Some((Some(Diagnosis::Overflow), _)) => long_loop().or(undefined),
                _ => undefined.or_else(long_loop),
            };
            let answer =
                answer.or_else(|| (result.verdict != Verdict::Timeout).then(|| self.slip(case))?);
            if let Some((diagnosis, trace)) = answer {
                let evidence = result.evidence.get_or_insert_default();
                evidence.diagnosis = diagnosis.or(evidence.diagnosis.take());
                evidence.trace = trace;
            }
        }
    }

    fn run(&self, case: &Case, variant: &mut Program) -> Option<Run> {
        (self.passes)(case, variant);
        variant.take_first_run()
    }

    fn sanitized(&self) -> Option<Program> {
        let mut variant = self.program.variant(&[]);
        variant.can_be_sanitized().then_some(variant)
    }

    /// A warning alone may be about code that never ran. It counts at a line where the sanitizer
    /// has stopped, or when two builds of the program behave differently.
    fn undefined_behaviour(
        &self,
        case: &Case,
        result: &CaseResult,
        sanitized: &mut Program,
    ) -> Option<Answer> {
        let mut roomy = case.clone();
        roomy.setup.profile = Profile::Sanitized;
        roomy.setup.limits.memory *= 4;
        let run = self.run(&roomy, sanitized)?;
        let report =
            &run.stderr[regex!("(?m)^.*(runtime error: |ERROR: AddressSanitizer|Assertion ')")
                .find(&run.stderr)
                .map_or(run.stderr.len(), |start| start.start())..];
        // Later stacks tell where the memory came from.
        let stack = report.split("\n\n").next().unwrap_or_default();
        let frames = regex!(r"(?m)(?:^|\s)([^\s:]+):(\d+)(?::\d+)?(?:$|: runtime error)")
            .captures_iter(stack);
        let frames =
            frames.filter_map(|frame| Spot::among(self.sources, &frame[1], frame[2].parse().ok()?));
        let trace = frames.dedup().take(MOST_FRAMES).collect_vec();
        let warning = |fits: &dyn Fn(&Spot, &Diagnosis) -> bool| {
            self.program.warnings().iter().find_map(|warning| {
                let spot = Spot::among(self.sources, &warning.file, warning.line)?;
                let diagnosis =
                    signs::OF_COMPILERS.read(&warning.message, spot.code(self.sources)?)?;
                fits(&spot, &diagnosis).then_some((diagnosis, spot))
            })
        };
        if let Some(line) = trace.first() {
            let named =
                warning(&|spot, diagnosis| spot == line && *diagnosis != Diagnosis::MissingReturn);
            let diagnosis = named
                .map(|(diagnosis, _)| diagnosis)
                .or_else(|| signs::OF_SANITIZERS.read(report, ""));
            // A file that was not found is the commonest source of a null pointer.
            let slip = (diagnosis == Some(Diagnosis::BadPointer))
                .then(|| self.slip(case))
                .flatten();
            return slip.or(Some((diagnosis, trace)));
        }
        let printed = result.printed().and_then(|printed| printed.output.clone());
        let same_lines = Excerpt::around(&run.stdout, result.finding.as_ref()?.line().unwrap_or(1));
        let ends_alike = run.ending.is_failure() == (result.verdict != Verdict::WrongOutput);
        let is_plain = case
            .check
            .expectation()
            .is_some_and(|own| !own.comparison.echo && own.writes.is_empty());
        let differs = is_plain
            && !matches!(run.ending, Ending::Exceeded(_))
            && (!ends_alike || printed != same_lines);
        let (diagnosis, spot) =
            (differs && !self.program.may_be_unsteady()).then(|| warning(&|_, _| true))??;
        Some((Some(diagnosis), vec![spot]))
    }

    /// The outermost loop that gets further when the limits are higher.
    fn long_loop(&self, case: &Case, finding: &Finding) -> Option<Answer> {
        if !matches!(
            finding,
            Finding::CpuTime { .. } | Finding::TooMuchOutput { .. } | Finding::Memory { .. }
        ) {
            return None;
        }
        let (files, loops) = with_loop_counters(self.program.language(), self.program.own_files())?;
        let mut variant = self.program.variant(&files);
        let mut doublings = |divisor: u32| {
            let full = case.setup.limits;
            let mut case = case.clone();
            let part = |size: u64| size / u64::from(divisor);
            case.setup.limits = Limits {
                cpu: full.cpu.max(LEAST_TIME) / divisor,
                output: part(full.output.max(LEAST_OUTPUT)),
                memory: part(full.memory),
                ..full
            };
            let run = self.run(&case, &mut variant)?;
            let was_stopped = matches!(
                run.ending,
                Ending::Exceeded(Limit::Cpu | Limit::Output | Limit::Memory)
            );
            let ids = regex!(r"testat-loop (\d+);")
                .captures_iter(&run.stderr)
                .flat_map(|found| found[1].parse::<usize>());
            was_stopped.then(|| ids.counts())
        };
        let early = doublings(5)?;
        let late = doublings(1)?;
        let running = late
            .iter()
            .filter(|(id, count)| early.get(id).is_some_and(|before| before < count));
        let (id, _) = running.min_by_key(|(id, count)| (**count, **id))?;
        Some((Some(Diagnosis::LongLoop), vec![loops.get(*id)?.clone()]))
    }

    /// A usual slip without which the program passes, at the first line that has to change.
    fn slip(&self, case: &Case) -> Option<Answer> {
        let files = self.program.own_files();
        let mut typed = case.clone();
        typed.setup.feed = Feed::Lines;
        let suspicions = self
            .program
            .runtime()
            .suspicions(files)
            .into_iter()
            .chain(other_paths(files, &case.setup));
        suspicions
            .filter(|suspicion| !suspicion.edits.is_empty())
            .take(MOST_EDITS_TRIED)
            .find_map(|Suspicion { diagnosis, edits }| {
                // A second Scanner needs its input line by line, even if the first stays open.
                let case = if diagnosis == Diagnosis::ClosedScanner {
                    &typed
                } else {
                    case
                };
                let passes = |edits: &[Edit]| {
                    (self.passes)(case, &mut self.program.variant(&edited(files, edits)))
                };
                passes(&edits).then_some(())?;
                let is_needed = |index: &usize| {
                    edits.len() == 1 || !passes(&[&edits[..*index], &edits[index + 1..]].concat())
                };
                let needed = (0..edits.len().min(MOST_EDITS_TRIED)).find(is_needed)?;
                Some((Some(diagnosis), vec![edits[needed].spot.clone()]))
            })
    }
}

/// These name their own cause.
fn is_explained(finding: &Finding) -> bool {
    finding.is_misfit() || matches!(finding, Finding::Judge(JudgeFinding::MemoryFault { .. }))
}

/// These say what is wrong with the output, and a further run may find the line that causes it.
fn is_only_a_symptom(diagnosis: &Diagnosis) -> bool {
    use Diagnosis::*;
    matches!(
        diagnosis,
        NoOutput | Overflow | OffByOne | MissingLine { .. } | ErrorExit | IndexOutOfRange
    )
}

pub(super) fn other_path(path: String, setup: &Setup) -> Diagnosis {
    Diagnosis::OtherPath {
        path,
        files: setup.files.iter().map(|file| file.path.clone()).collect(),
    }
}

/// The paths in the code that lead to a file of the case, but by way of another folder.
fn other_paths(sources: &[File], setup: &Setup) -> Vec<Suspicion> {
    let suspicion = |source: &File, (path, spot): (String, Spot)| {
        let name = file_name(&path.replace('\\', "/")).to_lowercase();
        let meant = setup
            .files
            .iter()
            .find(|file| file.path != path && file_name(&file.path).to_lowercase() == name)?;
        let written = [path.replace('\\', "\\\\"), path.clone()]
            .into_iter()
            .find(|written| source.text().contains(written))?;
        let text = source.text();
        let edit = |(at, _)| Edit {
            spot: spot.clone(),
            bytes: at..at + written.len(),
            text: meant.path.clone(),
        };
        let edits = text.match_indices(&written).map(edit).collect();
        Some(Suspicion {
            diagnosis: other_path(path, setup),
            edits,
        })
    };
    sources
        .iter()
        .flat_map(|source| {
            paths_in(source)
                .into_iter()
                .filter_map(move |path| suspicion(source, path))
        })
        .collect()
}

fn edited(files: &[File], edits: &[Edit]) -> Vec<File> {
    let edit = |file: &File| {
        let mut text = file.text().into_owned();
        for edit in edits
            .iter()
            .rev()
            .filter(|edit| edit.spot.file == file.path)
        {
            text.replace_range(edit.bytes.clone(), &edit.text);
        }
        File::new(&file.path, text)
    };
    files.iter().map(edit).collect()
}
