//! Opens the failures that look like a student's own, until one sees the reference or the class.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;

use super::book::Gradebook;
use crate::engine::score::worded;
use crate::model::{CaseResult, Diagnosis, Finding, Judged, Note, Suspicion, Unusable, Verdict};
use crate::store::Error;
use crate::toolchain::missing_library;
use crate::words::Lang;

/// Two students often make the same mistake.
const SEVERAL: usize = 3;

/// For each finding, the hashes of the sources that have it.
type Failures = HashMap<Finding, HashSet<String>>;

impl Gradebook {
    /// Notes in the record which cases may expect something wrong. It mostly has to read only a few students.
    pub fn find_shared_failures(&mut self) -> Result<(), Error> {
        self.record.shared_failures.clear();
        let exercise = &self.record.exercise;
        // A shard does not know how the rest of the class has done.
        if exercise.heading.shard.is_some() {
            return Ok(());
        }
        let names = exercise.blank.cases.iter().map(|case| &case.name);
        let mut unpassed: BTreeMap<String, Failures> = names
            .filter(|name| !exercise.confirmed.contains(*name))
            .map(|name| (name.clone(), Failures::new()))
            .collect();
        for student in self.rows() {
            if unpassed.is_empty() {
                break;
            }
            let (_, attempts) = self.judged_timeline(student, self.decisions.about(&student.id))?;
            for judged in attempts {
                count_failures(judged, &mut unpassed);
            }
        }
        let shared = |(name, failures): (String, Failures)| {
            let shared = failures.into_iter().filter(|(_, all)| all.len() >= SEVERAL);
            let findings = shared.map(|(finding, _)| finding);
            let findings = findings.sorted_by_cached_key(|finding| format!("{finding:?}"));
            Some((name, findings.collect_vec())).filter(|(_, findings)| !findings.is_empty())
        };
        self.record.shared_failures = unpassed.into_iter().filter_map(shared).collect();
        Ok(())
    }

    pub(super) fn open_suspect_failures(&self, judged: &mut Judged) {
        let suspects = judged
            .cases
            .iter()
            .map(|case| self.as_suspect(case, judged))
            .collect_vec();
        for (case, suspect) in judged.cases.iter_mut().zip(suspects) {
            if let Some(finding) = suspect {
                open(case, finding);
            }
        }
        let mut findings = judged.cases.iter().flat_map(|case| &case.finding);
        if findings.any(is_beyond_testat) {
            judged.notes.push(worded(Note::Unopened));
        }
    }

    /// The finding that takes the place of a failure for which the student may not be to blame.
    fn as_suspect(&self, case: &CaseResult, judged: &Judged) -> Option<Finding> {
        let finding = case
            .finding
            .as_ref()
            .filter(|own| is_programs_failure(own))?;
        let mut of_reference = self.record.exercise.heading.reference_failures.iter();
        let shared = self.record.shared_failures.get(&case.name);
        // A library of Windows is not one that this computer could have.
        let is_for_windows = matches!(case.diagnosis(), Some(Diagnosis::WindowsOnly { .. }));
        let code = judged.code_of(&case.name);
        let why = if missing_library(finding, code).is_some() && !is_for_windows {
            Suspicion::NotInstalled
        } else if of_reference.any(|own| own.case == case.name && excuses(&own.finding, finding)) {
            Suspicion::ReferenceFails
        } else if shared.is_some_and(|shared| shared.contains(finding)) {
            Suspicion::NobodyPasses
        } else {
            return None;
        };
        let failure = Box::new(finding.clone());
        Some(Finding::Suspect { why, failure })
    }
}

fn count_failures(judged: Judged, unpassed: &mut BTreeMap<String, Failures>) {
    for case in judged.cases {
        match (case.finding, unpassed.get_mut(&case.name)) {
            (None, _) => drop(unpassed.remove(&case.name)),
            (Some(finding), Some(failures)) if is_programs_failure(&finding) => {
                let sources = failures.entry(finding).or_default();
                sources.insert(judged.source_hash.clone());
            }
            _ => {}
        }
    }
}

/// Whether there was a program, and it was tried and has failed for certain.
fn is_programs_failure(finding: &Finding) -> bool {
    let verdict = finding.verdict();
    !verdict.is_open() && ![Verdict::BadSubmission, Verdict::Skipped].contains(&verdict)
}

/// Whether the reference's failure in a case casts doubt on a student's.
fn excuses(of_reference: &Finding, of_student: &Finding) -> bool {
    let both_ran = [of_reference, of_student]
        .iter()
        .all(|finding| is_programs_failure(finding) && !finding.is_about_the_build());
    // Too tight a limit says nothing against the expected output.
    let is_only_too_tight = matches!(
        of_reference.verdict(),
        Verdict::Timeout | Verdict::MemoryLimit | Verdict::OutputLimit
    );
    both_ran && !(is_only_too_tight && of_student.verdict() == Verdict::WrongOutput)
}

/// A person can unpack these, and may find a program.
fn is_beyond_testat(finding: &Finding) -> bool {
    matches!(
        finding,
        Finding::Unusable(
            Unusable::UnsupportedArchive { .. }
                | Unusable::TooLarge { .. }
                | Unusable::TooDeep { .. }
        )
    )
}

/// The evidence stays, as a person needs it to decide.
fn open(case: &mut CaseResult, finding: Finding) {
    case.verdict = finding.verdict();
    case.points = None;
    case.hint = None;
    case.message = Some(Lang::En.describe("finding", &finding));
    case.finding = Some(finding);
}
