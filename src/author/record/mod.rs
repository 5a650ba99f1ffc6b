//! Fills in expected output from the reference, and stores generated cases.

mod changes;
mod code;
mod editor;
mod place;
mod values;

use std::fs;

pub use self::changes::Changes;
use self::changes::{Rewrite, unsteady};
use self::code::CodeRecorder;
use self::editor::{Editor, Entry, parseable};
use self::place::{Place, saved_like};
use super::warnings::typed_input;
use super::{Error, programs};
use crate::compare;
use crate::document::Invalid;
use crate::engine::{Generator, Harness, Reference};
use crate::exercise::{Case, Draft, Generated};
use crate::judge::may_draw;
use crate::model::{Fault, File, Run, Start};
use crate::runner::Program;
use crate::text::{Saved, decode};

/// Runs the reference and the generators, and writes nothing.
pub fn record(draft: &Draft, harness: &Harness) -> Result<Changes, Error> {
    let exercise = &draft.exercise;
    let invalid =
        |cause: &dyn std::fmt::Display| Invalid::file(&draft.file.to_string_lossy(), cause);
    let old = fs::read(&draft.file).map_err(|error| invalid(&error))?;
    let saved = Saved::read(&old, None);
    let text = parseable(&saved.text);
    let reference = programs::reference(exercise, harness)?;
    let mut recorder = Recorder {
        draft,
        harness,
        editor: Editor::new(&saved, &text).map_err(|error| invalid(&error))?,
        references: [reference.start(harness)?, reference.start(harness)?],
        reference_draws: may_draw(&reference.sources.own),
        changes: Changes::default(),
    };
    for case in &exercise.cases {
        recorder.record_case(case)?;
    }
    for group in &exercise.authoring.generated {
        recorder.record_group(group, &programs::generator(exercise, harness, group)?)?;
    }
    recorder.warn();
    let Recorder {
        editor,
        mut changes,
        ..
    } = recorder;
    let edited = editor.finish().map_err(|error| invalid(&error))?;
    // Last, so that it never names a file that is not there yet.
    changes.files.extend(edited.map(|new| Rewrite {
        path: draft.file.clone(),
        old: Some(old),
        new,
    }));
    Ok(changes)
}

struct Recorder<'a> {
    draft: &'a Draft,
    harness: &'a Harness<'a>,
    editor: Editor<'a>,
    /// Two starts of it, which have to agree.
    references: [Program; 2],
    reference_draws: bool,
    changes: Changes,
}

impl Recorder<'_> {
    fn record_case(&mut self, case: &Case) -> Result<(), Error> {
        let table = self.editor.entry("case", &case.name);
        let has_written = if case.setup.start != Start::Main {
            let Self {
                harness,
                editor,
                changes,
                references,
                ..
            } = self;
            let has_written = CodeRecorder {
                harness,
                editor,
                changes,
                references,
            }
            .record(case, table.as_ref())?;
            // The others share their seed, and have nothing recorded that depends on it.
            if case.check.try_as_calls_ref().is_none() {
                return Ok(());
            }
            has_written
        } else {
            let place = Place::of(case, table.as_ref(), &self.draft.answer_files);
            if place.is_none() && case.check.writes().is_empty() {
                return Ok(());
            }
            !self.checker_accepts(case) && {
                let answer = self.answer(case)?;
                let stored = place
                    .map(|place| self.store_answer(case, &place, table.as_ref(), &answer.stdout));
                self.store_files(case, table.as_ref(), &answer)?
                    | stored.transpose()?.unwrap_or(false)
            }
        };
        let seed = case.setup.seed;
        match table {
            _ if case.has_own_seed => return Ok(()),
            Some(table) if has_written || self.reference_draws => {
                self.editor.set(&table, "seed", &seed.to_string());
            }
            None if self.reference_draws => self.editor.add_case(&case.name, seed),
            _ => return Ok(()),
        }
        self.tell_pinned(&case.name, seed);
        Ok(())
    }

    fn record_group(&mut self, group: &Generated, generator: &Generator) -> Result<(), Error> {
        let mut starts = [generator.start(), generator.start()];
        for stored in self
            .draft
            .exercise
            .cases
            .iter()
            .filter(|case| group.holds(case))
        {
            let [input, again] = starts
                .each_mut()
                .map(|start| generator.input(start, stored, &[]));
            let mut case = stored.clone();
            case.setup.stdin = input?.text;
            if case.setup.stdin != again?.text {
                return Err(unsteady("generator", &case).into());
            }
            let [input_file, answer_file] = Generated::files(&case.name);
            let old = self.read(&input_file).map(|_| &stored.setup.stdin[..]);
            if old != Some(&case.setup.stdin) {
                self.changes.tell(&input_file, old, &case.setup.stdin);
                self.write(&input_file, case.setup.stdin.clone());
            }
            let answer = self.answer(&case)?;
            self.store_answer(&case, &Place::TextFile(answer_file), None, &answer.stdout)?;
        }
        let table = self.editor.entry("generated", &group.name);
        if let Some(table) = table.filter(|table| !table.has("seed")) {
            self.editor.set(&table, "seed", &group.seed.to_string());
            self.tell_pinned(&group.name, group.seed);
        }
        Ok(())
    }

    /// A checker's answer need not look like any output: it may hold only the optimum, say.
    fn checker_accepts(&mut self, case: &Case) -> bool {
        case.check
            .checker_call()
            .is_some_and(|call| !call.answer.is_empty())
            && (self.harness.judges())
                .judge(case, &mut self.references[0])
                .is_ok_and(|judgement| judgement.finding.is_none())
    }

    fn answer(&mut self, case: &Case) -> Result<Run, Fault> {
        let [first, second] = &mut self.references;
        let (answer, again) = (
            Reference::answer(first, case)?,
            Reference::answer(second, case)?,
        );
        let is_steady = |(name, bytes): &(String, Vec<u8>)| {
            again
                .file(name)
                .is_some_and(|other| fits(case, bytes, other))
        };
        if !fits(case, &answer.stdout, &again.stdout) || !answer.files.iter().all(is_steady) {
            return Err(unsteady("reference", case));
        }
        Ok(answer)
    }

    fn store_files(
        &mut self,
        case: &Case,
        table: Option<&Entry>,
        run: &Run,
    ) -> Result<bool, Invalid> {
        let mut has_written = false;
        for (File { path, bytes }, writes) in itertools::iproduct!(
            case.check.writes(),
            table.and_then(|table| self.editor.inner(table, "writes"))
        ) {
            let text = run.file(path).and_then(|bytes| str::from_utf8(bytes).ok());
            let text =
                text.ok_or_else(|| self.refusal(case, &format!("has no text file {path}")))?;
            if !fits(case, bytes, text.as_bytes()) {
                self.editor.set_text(&writes, path, text);
                self.changes.tell(
                    &format!("{path} of {}", case.name),
                    Some(&bytes[..]).filter(|old| !old.is_empty()),
                    text.as_bytes(),
                );
                has_written = true;
            }
        }
        Ok(has_written)
    }

    fn warn(&mut self) {
        let Changes {
            warnings, report, ..
        } = &mut self.changes;
        if self.reference_draws && !report.is_empty() {
            warnings.push(
                "the reference seems to draw random numbers, so programs that draw in another way or order will need a review; \
                 say in the task how to draw, or use a distribution or a checker".to_owned(),
            );
        }
    }

    /// Whether anything had to be written. What the reference passes stays as its author wrote it.
    fn store_answer(
        &mut self,
        case: &Case,
        place: &Place,
        table: Option<&Entry>,
        answer: &[u8],
    ) -> Result<bool, Invalid> {
        let file = place.path().and_then(|path| self.read(path));
        let is_there = file.is_some() || table.is_some_and(|table| table.has("stdout"));
        let old = case.check.answer().filter(|_| is_there);
        if old.is_some_and(|old| fits(case, old, answer)) {
            return Ok(false);
        }
        self.changes.warnings.extend(typed_input(case));
        let as_bytes = || {
            self.refusal(
                case,
                "is no plain text; give the case a `stdout-bytes-file`",
            )
        };
        match (place, table) {
            (Place::Inline, None) => return Ok(false),
            (Place::Inline, Some(table)) => {
                let text = str::from_utf8(answer).map_err(|_| as_bytes())?;
                self.editor.set_text(table, "stdout", text);
            }
            (Place::TextFile(path), _) => {
                let text = decode(answer).map_err(|_| as_bytes())?;
                if !fits(case, text.as_bytes(), answer) {
                    return Err(as_bytes());
                }
                self.write_unshared(case, path, saved_like(file.as_deref(), &text))?;
            }
            (Place::BytesFile(path), _) => self.write_unshared(case, path, answer.to_vec())?,
        }
        let inline = format!("stdout of {}", case.name);
        self.changes
            .tell(place.path().unwrap_or(&inline), old, answer);
        Ok(true)
    }

    /// A file that serves as anything else too is not this case's to change.
    fn write_unshared(&mut self, case: &Case, path: &str, new: Vec<u8>) -> Result<(), Invalid> {
        let pairs = self
            .draft
            .answer_files
            .values()
            .filter(|file| *file == path);
        if self.editor.mentions(path) + pairs.count() > 1 {
            let cause = format!(
                "would go to {path}, which has another use too; give the case its own file"
            );
            return Err(self.refusal(case, &cause));
        }
        self.write(path, new);
        Ok(())
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        fs::read(self.draft.exercise.authoring.on_disk(path)?).ok()
    }

    fn write(&mut self, path: &str, new: Vec<u8>) {
        let old = self.read(path);
        let place = self.draft.exercise.authoring.on_disk(path);
        self.changes
            .files
            .extend(place.map(|path| Rewrite { path, old, new }));
    }

    fn tell_pinned(&mut self, name: &str, seed: u64) {
        self.changes
            .report
            .push(format!("seed of {name}: pinned to {seed}"));
    }

    fn refusal(&self, case: &Case, cause: &str) -> Invalid {
        let file = self.draft.file.to_string_lossy();
        Invalid::file(
            &file,
            format!("the reference's output for `{}` {cause}", case.name),
        )
    }
}

/// Whether `output` counts as `expected`, compared in the way of `case`.
fn fits(case: &Case, expected: &[u8], output: &[u8]) -> bool {
    let comparison = case.check.expectation().map(|own| own.comparison);
    compare::compare(expected, output, comparison.unwrap_or_default()).is_none()
}
