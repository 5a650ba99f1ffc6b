//! The judges for Mastermind.
//!
//! The handout fixes no wording, and the same draws give other secrets in other programs. So the judge
//! first makes a [`Study`]: it loses some games, works out their secrets, and learns how the program
//! talks. Then each demand plays the games that it needs, and relies on as little as it can of the others.

mod census;
mod code;
mod counts;
mod demands;
mod history;
mod landmark;
mod opening;
mod reading;
mod secret;
mod solver;
mod study;
mod table;

use census::Census;
use demands::{bad_length, draws, feedback, loss, win};
use study::Study;
use table::{Rulebook, Table};

use super::memory::Memory;
use crate::exercise::Case;
use crate::exercise::checks::{GameDemand, MastermindCase};
use crate::model::{Doubt, Finding, GameDoubt, Judgement, MastermindFinding, Verdict};
use crate::runner::Program;
use crate::runtime::Stop;

/// It holds only what follows from the rules and the setup, never from the cases that ran before.
struct KnownGame {
    book: Rulebook,
    study: Study,
    census: Option<Result<Census, Stop>>,
}

pub fn judge(
    game: &MastermindCase,
    memory: &mut Memory,
    case: &Case,
    program: &mut Program,
) -> Result<Judgement, Stop> {
    let book = || Rulebook::new(&game.rules, &case.setup);
    let Some(demand) = game.demand else {
        return solver::hold_all_codes(&book(), case, program);
    };
    program.allow(game.rules.budget.time);
    let known = memory.recall((&game.rules, &case.setup), || {
        KnownGame::study(book(), program)
    });
    known
        .as_mut()
        .map_err(|stop| stop.clone())?
        .judge(demand, case, program)
}

impl KnownGame {
    fn study(mut book: Rulebook, program: &mut Program) -> Result<Self, Stop> {
        opening::learn(&mut book, program)?;
        let study = Study::of(&mut Table {
            book: &book,
            program,
        })?;
        Ok(Self {
            book,
            study,
            census: None,
        })
    }

    fn judge(
        &mut self,
        demand: GameDemand,
        case: &Case,
        program: &mut Program,
    ) -> Result<Judgement, Stop> {
        let longest = self.study.longest();
        if longest.turns.is_empty() {
            return Ok(longest.shows(
                self.book
                    .breakdown(longest)
                    .unwrap_or(MastermindFinding::NoGame.into()),
            ));
        }
        let judgement = self.check(demand, case, program)?;
        if judgement.verdict() != Verdict::Passed
            && let Some(doubt) = self.doubt(program)?
        {
            return Ok(self.study.longest().shows(doubt));
        }
        Ok(judgement)
    }

    fn check(
        &mut self,
        demand: GameDemand,
        case: &Case,
        program: &mut Program,
    ) -> Result<Judgement, Stop> {
        let Self {
            book,
            study,
            census,
        } = self;
        let table = &mut Table { book, program };
        Ok(match demand {
            GameDemand::Feedback => feedback::judge(study, table)?,
            GameDemand::Win => win::judge(study, book),
            GameDemand::Loss => loss::judge(study, book),
            GameDemand::Reveal => loss::judge_reveal(study, book),
            GameDemand::BadLength => bad_length::judge(study, table)?,
            GameDemand::ValidSecret | GameDemand::Uniform => {
                match &taken(census, study, table)?.survey {
                    Ok((survey, game)) if demand == GameDemand::Uniform => {
                        survey.judgement(case, &game.run)
                    }
                    Ok((survey, game)) => Judgement {
                        remark: survey.remark(case),
                        ..game.passes()
                    },
                    Err(interruption) => interruption.clone(),
                }
            }
            GameDemand::Draws => {
                let mut failure = draws::check(study, table)?;
                let mut has_own_generator = true;
                if failure.is_none() && !study.longest().run.draws.is_empty() {
                    let census = taken(census, study, table)?;
                    failure.clone_from(&census.too_many_draws);
                    has_own_generator = census
                        .survey
                        .as_ref()
                        .is_ok_and(|(survey, _)| survey.samples.is_some());
                }
                if failure.is_none() && has_own_generator {
                    failure = draws::check_own_generator(table)?;
                }
                failure.unwrap_or_else(|| study.longest().passes())
            }
        })
    }

    /// A reason why a failure may be the judge's misunderstanding.
    fn doubt(&self, program: &mut Program) -> Result<Option<Finding>, Stop> {
        let Self { book, study, .. } = self;
        let won = study.won.iter().map(|trial| &trial.game);
        let mut ended = won.chain([study.longest()]);
        Ok(if study.longest().run.waiting_was_guessed {
            Some(Doubt::WaitingGuessed.into())
        } else if study.asks_something_first(book)
            || ended.any(|game| opening::may_have_misanswered(game, book))
        {
            Some(GameDoubt::FirstLine.into())
        } else if study.repeats && !study.replays_alike(&mut Table { book, program })? {
            Some(Doubt::Unrepeatable.into())
        } else {
            None
        })
    }
}

fn taken<'c>(
    census: &'c mut Option<Result<Census, Stop>>,
    study: &Study,
    table: &mut Table,
) -> Result<&'c Census, Stop> {
    census
        .get_or_insert_with(|| Census::take(study, table))
        .as_ref()
        .map_err(Stop::clone)
}
