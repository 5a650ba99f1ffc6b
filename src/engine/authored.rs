//! The author's own programs at work: the reference gives answers, and generators give inputs.

use std::sync::Arc;

use super::harness::Harness;
use crate::exercise::{Case, Exercise, Generated, bundled_files, helpers};
use crate::intake::{self, Entry};
use crate::judge::bad_ending;
use crate::model::{ExitCode, Fault, Finding, Language, Limits, MIB, Run, Setup};
use crate::project::{Brief, Candidate, Project};
use crate::runner::{Builder, Program};
use crate::runtime::{Rejection, Sources, write_files};
use crate::sandbox::{PrivateFolder, private_folder};
use crate::text;
use crate::toolchain::{Toolchain, built_in_languages};
use crate::words::Lang;

/// Draws that a generator reports, and so the most that can be shrunk.
pub(super) const TRACED_DRAWS: usize = 5000;
const GENERATOR_LIMITS: Limits = Limits {
    output: 16 * MIB,
    ..Limits::COMPILER
};

/// A program that the exercise names.
pub struct Located {
    pub entry: Entry,
    /// Holds the files of a bundled one.
    _unpacked: Option<PrivateFolder>,
}

/// `None` if there is nothing at `path`.
pub fn locate(exercise: &Exercise, path: &str) -> Result<Option<Located>, Fault> {
    let (place, unpacked) = match exercise.authoring.on_disk(path) {
        Some(place) => (place, None),
        None => {
            let folder = private_folder("bundled")?;
            let place = folder.path().join("program");
            write_files(&place, &bundled_files(&exercise.name, path))?;
            (place, Some(folder))
        }
    };
    if !place.exists() {
        return Ok(None);
    }
    Ok(Some(Located {
        entry: intake::single(&place).map_err(Fault::during("read a program"))?,
        _unpacked: unpacked,
    }))
}

pub struct Reference {
    pub language: usize,
    pub sources: Sources,
}

impl Reference {
    pub fn open(harness: &Harness, located: &Located) -> Result<Self, Fault> {
        let candidate = harness
            .open(&located.entry)
            .and_then(|project| project.only_candidate());
        let Candidate {
            language, sources, ..
        } = candidate.map_err(|finding| failure("the reference", &finding))?;
        Ok(Self { language, sources })
    }

    pub fn start(&self, harness: &Harness) -> Result<Program, Fault> {
        harness.program(self.language, self.sources.clone())
    }

    /// What the reference does in `case`, with what is to be expected as its `stdout`. It has to end as the case demands.
    pub fn answer(program: &mut Program, case: &Case) -> Result<Run, Fault> {
        let mut expectation = case.check.expectation().cloned().unwrap_or_default();
        expectation.writes = case.check.writes().to_vec();
        let run = run_to_end(
            program,
            &expectation.prepare(&case.setup),
            expectation.exit_code,
        )
        .map_err(|finding| {
            let input = text::quoted(&text::escape_invalid(&case.setup.stdin));
            failure(
                &format!("the reference, on `{}` with the input {input},", case.name),
                &finding,
            )
        })?;
        Ok(Run {
            stdout: expectation.seen(&run).into_owned(),
            ..run
        })
    }
}

/// The reference, if both it and the tools for its language are on this computer.
pub fn reference_at_hand(harness: &Harness) -> Option<Located> {
    let exercise = harness.exercise;
    let located = locate(exercise, exercise.authoring.reference.as_ref()?).ok()??;
    let language =
        Reference::open(harness, &located).map(|reference| &exercise.languages[reference.language]);
    let lacks_tools = language.is_ok_and(|language| Toolchain::find(language).is_err());
    (!lacks_tools).then_some(located)
}

/// It may be in any built-in language, whichever the exercise accepts from students.
pub struct Generator {
    builder: Arc<Builder>,
    sources: Sources,
    args: Vec<String>,
}

pub struct Input {
    pub text: Vec<u8>,
    pub draws: Vec<u64>,
}

impl Generator {
    pub fn open(harness: &Harness, located: &Located, group: &Generated) -> Result<Self, Fault> {
        let languages: Vec<Language> = built_in_languages().iter().map(with_helpers).collect();
        let briefs = [Brief::of_languages(&languages, true)];
        let upload = located.entry.open(
            &|name| briefs[0].takes(name),
            &harness.exercise.authoring.files,
        );
        let Candidate {
            language, sources, ..
        } = upload
            .map_err(Finding::Unusable)
            .and_then(|upload| Project::new(&briefs, 0, upload, &[]).only_candidate())
            .map_err(|finding| failure(&format!("the generator of `{}`", group.name), &finding))?;
        Ok(Self {
            builder: Builder::new(
                &languages[language],
                &harness.sandbox,
                Limits::COMPILER,
                harness.fresh,
            )?,
            sources,
            args: group.args.clone(),
        })
    }

    pub fn start(&self) -> Program {
        Program::new(Arc::clone(&self.builder), self.sources.clone())
    }

    /// The input for `case`, or for other `draws` in place of the first ones that its seed gives.
    pub fn input(&self, program: &mut Program, case: &Case, draws: &[u64]) -> Result<Input, Fault> {
        let setup = Setup {
            args: self.args.clone(),
            seed: Generated::generator_seed(case),
            draws: draws.to_vec(),
            traced_draws: TRACED_DRAWS,
            limits: GENERATOR_LIMITS,
            ..Setup::default()
        };
        let who = format!("the generator, on `{}`,", case.name);
        let run = run_to_end(program, &setup, ExitCode::default())
            .map_err(|finding| failure(&who, &finding))?;
        let decoded = text::decode(&run.stdout)
            .map_err(|cause| Fault(format!("{who} printed no input: {cause}")))?;
        Ok(Input {
            text: decoded.into_bytes(),
            draws: run.draws.iter().map(|draw| draw.value).collect(),
        })
    }
}

fn with_helpers(language: &Language) -> Language {
    let provided = helpers()
        .into_iter()
        .filter(|file| language.reads(&file.path));
    Language {
        provided: provided.collect(),
        ..language.clone()
    }
}

fn run_to_end(program: &mut Program, setup: &Setup, exit_code: ExitCode) -> Result<Run, Finding> {
    let run = program
        .run(setup)
        .map_err(|stop| Rejection::from(stop).finding)?;
    bad_ending(&run, &setup.limits, exit_code.of(&run)).map_or(Ok(run), Err)
}

fn failure(who: &str, finding: &Finding) -> Fault {
    Fault(format!(
        "{who} failed: {}",
        Lang::En.describe("finding", finding)
    ))
}
