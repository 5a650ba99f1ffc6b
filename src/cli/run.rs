//! `testat run`

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::arguments;
use super::exit::{Exit, Failure, print, tell};
use super::options::{Author, Options};
use crate::engine::{Harness, Job, LazyReference, ReadingTrial, Selection};
use crate::exercise::{Case, Exercise};
use crate::judge::{Judges, abnormal_ending, bad_ending};
use crate::model::{Ending, Fault, Finding, Note, Setup, Turn, Verdict};
use crate::project::Project;
use crate::runner::Program;
use crate::runtime::{Rejection, Stop};
use crate::sandbox::Sandbox;
use crate::text::{escape_invalid, printable};
use crate::words::Lang;
use crate::{compare, model, report};

/// Leaving a game this way is no crash.
const CTRL_C: Ending = Ending::Signalled(2);

#[derive(Args)]
pub struct Run {
    /// A folder with an exercise.toml, a zip of one, a TOML file, or the name of a bundled exercise [default: the bundle here]
    exercise: Option<PathBuf>,
    /// A source file, a folder or an archive
    #[arg(default_value = ".")]
    submission: PathBuf,
    /// SUBMISSION is a class, a download or a results folder: take the one with this id or name
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Replay this case, with its input and its draws
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Which task of a sheet to run
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// Values for the first random draws
    #[arg(
        long,
        value_name = "N,N,...",
        value_delimiter = ',',
        conflicts_with = "case"
    )]
    draws: Vec<u32>,
    /// Print the case's whole input, and run nothing
    #[arg(long, requires = "case")]
    show_input: bool,
    /// Allow replaying a hidden case
    #[arg(long)]
    show_hidden: bool,
    /// Command-line arguments for the program
    #[arg(last = true, conflicts_with = "case")]
    arguments: Vec<String>,
}

/// Where several readings are as likely, the user is told which one runs.
fn first_program(
    project: &Project,
    harness: &Harness,
    reference: &LazyReference,
    lang: Lang,
) -> Result<Program, Finding> {
    let readings = project.readings()?;
    if let [chosen, others @ ..] = &readings[..]
        && !others.is_empty()
    {
        let note = Note::ProgramGuessed {
            chosen: chosen.name.clone(),
            others: others.iter().map(|other| other.name.clone()).collect(),
        };
        tell("testat", &lang.describe("note", &note));
    }
    let trial = ReadingTrial {
        harness,
        reference,
        project,
        cache: None,
    };
    let (_, tested) = trial.open(&readings[0])?;
    Ok(tested?.program)
}

impl Run {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let lang = options.lang();
        let [source, submission] =
            arguments::exercise_and_submission(self.exercise.as_deref(), &self.submission, lang)?;
        let assignment = options.assignment(&source)?;
        let (task, case) = match &self.case {
            Some(name) => {
                let (task, case) = arguments::case(&assignment, name, self.task.as_slice(), lang)?;
                (task, Some(case))
            }
            None => (
                arguments::task(&assignment, self.task.as_deref(), lang)?,
                None,
            ),
        };
        let exercise = &assignment.tasks[task].exercise;
        let refusal =
            |id, case: &Case| Failure::wrong_call(lang.say(id, json!({ "name": case.name })));
        match case {
            Some(case) if case.hidden && !self.show_hidden => {
                return Err(refusal("call-hidden-case", case));
            }
            Some(case) if !case.check.runs_program() => {
                return Err(refusal("call-rule-replayed", case));
            }
            Some(case) if self.show_input => {
                if !case.setup.args.is_empty() {
                    show_file(
                        "notice-arguments",
                        "",
                        case.setup.args.join("\n").as_bytes(),
                        lang,
                    );
                }
                for file in &case.setup.files {
                    show_file("notice-input-file", &file.path, &file.bytes, lang);
                }
                return print(|out| out.write_all(&case.setup.stdin)).map(|()| Exit::Success);
            }
            _ => {}
        }
        let Job { entry, choices } =
            arguments::submission(&submission, self.student.as_deref(), lang)?;
        let sandbox =
            options.sandbox(Author::of(self.student.is_some()), &[&source, &submission])?;
        let harness = Harness::new(exercise, sandbox.hiding(assignment.places()), options.fresh);
        let reference = LazyReference::new(&harness, None);
        let mut selection = Selection::new(&assignment);
        // Even where the cases only call functions, the user wants to start a program.
        selection.briefs[task].needs_main |= case.is_none();
        let program = selection
            .open(task, &entry, &choices)
            .and_then(|project| first_program(&project, &harness, &reference, lang));
        let ended = program
            .map_err(Stop::from)
            .and_then(|mut program| match case {
                Some(case) => replay(case, reference.judges(), &mut program, lang),
                None => self.play(exercise, &mut program, &harness.sandbox, options),
            });
        match ended {
            Ok(None) => Ok(Exit::Success),
            Ok(Some(finding)) => explain(finding.into(), lang),
            Err(stop) => explain(stop.into(), lang),
        }
    }

    fn play(
        &self,
        exercise: &Exercise,
        program: &mut Program,
        sandbox: &Sandbox,
        options: &Options,
    ) -> Result<Option<Finding>, Stop> {
        program.starts()?;
        let seed = options.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000;
            tell(
                "testat",
                &options.lang().say("notice-seed", json!({ "seed": seed })),
            );
            seed
        });
        if io::stdin().is_terminal() {
            let system = json!({ "system": std::env::consts::OS });
            tell("testat", &options.lang().say("notice-typing", system));
        }
        let draws = self.draws.iter().copied().map(u64::from).collect();
        let setup = Setup {
            seed,
            draws,
            args: self.arguments.clone(),
            limits: exercise.limits,
            ..Setup::default()
        };
        let outcome = sandbox.run_attached(&program.command(&setup, true)?);
        Ok(match outcome.map_err(Fault::from)?.end.into() {
            CTRL_C => None,
            ending => abnormal_ending(ending, None, &setup.limits, 0, false),
        })
    }
}

fn replay(
    case: &Case,
    mut judges: Judges,
    program: &mut Program,
    lang: Lang,
) -> Result<Option<Finding>, Stop> {
    let Some(expectation) = case.check.expectation() else {
        let judgement = judges.judge(case, program)?;
        judgement.shown.iter().for_each(|run| show(run));
        return Ok(judgement.finding);
    };
    let run = program.run(&expectation.prepare(&case.setup))?;
    if io::stdout().is_terminal() {
        show(&run);
    } else {
        let _ = print(|out| out.write_all(&expectation.seen(&run)));
        let _ = write_harmless(&run.stderr, io::stderr());
    }
    for (path, bytes) in &run.files {
        show_file("notice-written-file", path, bytes, lang);
    }
    let ending = bad_ending(&run, &case.setup.limits, expectation.exit_code.of(&run));
    // The exit code says only whether the program ran, as it does without a case.
    if let (None, Some(difference)) = (&ending, compare::check_run(expectation, &run)) {
        tell("testat", &lang.describe("finding", &difference));
    }
    Ok(ending)
}

/// Input and output in their order, as they would have stood on a terminal.
fn show(run: &model::Run) {
    let _ = print(|out| match &run.transcript[..] {
        [] => write_harmless(&escape_invalid(&run.stdout), out),
        turns => turns
            .iter()
            .try_for_each(|(Turn::Input(text) | Turn::Output(text))| {
                write_harmless(text, &mut *out)
            }),
    });
    let _ = write_harmless(&run.stderr, io::stderr());
}

/// On stderr, so that stdout stays fit for a pipe.
fn show_file(heading: &str, path: &str, bytes: &[u8], lang: Lang) {
    tell("testat", &lang.say(heading, json!({ "file": path })));
    let text = escape_invalid(bytes);
    let _ = write_harmless(&format!("{}\n", text.trim_end_matches('\n')), io::stderr());
}

/// Keeps line ends and tabs, and spells out whatever else could steer a terminal.
fn write_harmless(text: &str, mut out: impl Write) -> io::Result<()> {
    text.split_inclusive(['\n', '\t']).try_for_each(|piece| {
        let (content, end) = piece.split_at(piece.trim_end_matches(['\n', '\t']).len());
        write!(out, "{}{end}", printable(content))
    })
}

fn explain(rejection: Rejection, lang: Lang) -> Result<Exit, Failure> {
    if let Some(report) = &rejection.report {
        let _ = report::terminal::write_compiler_report(report, io::stderr());
    }
    tell("testat", &lang.describe("finding", &rejection.finding));
    Ok(match rejection.finding.verdict() {
        Verdict::InternalError => Exit::HarnessFailed,
        Verdict::NeedsReview => Exit::NeedsReview,
        _ => Exit::NotPassed,
    })
}
