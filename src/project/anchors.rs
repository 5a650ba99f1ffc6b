//! The student's files around which the task's program could be built, and which of them are the likeliest.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::claims::Claim;
use super::code::Code;
use super::extent::is_test;
use super::folders::Place;
use super::names::{is_main, is_named_as_test};
use super::suites::may_need_no_code;
use super::upload::Project;
use crate::model::Sign;
use crate::source::{Needs, Starts, is_library_name};
use crate::text::file_name;

/// What a task wants of the student's code in one language.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    /// A program that starts by itself.
    Start,
    /// What the course's calls, tests or driver use.
    Call,
    /// All of it, as only rules look at it, or tests that name no file.
    Read,
}

#[derive(Debug, Clone, Copy)]
pub struct Anchor {
    pub code: usize,
    pub file: usize,
    pub claim: Claim,
    fit: Fit,
}

/// How well a file fits the aim. The more telling fields come first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    starts: Starts,
    is_imported: bool,
    names: usize,
    hints: usize,
    /// Such as `List`, which the course's code may well mean in the usual way.
    library_names: usize,
}

impl Project<'_> {
    pub(super) fn aim(&self, code: &Code) -> Aim {
        if self.brief().needs_main && code.driver.is_none() {
            Aim::Start
        } else if self.is_all_for_the_tests(code) {
            Aim::Read
        } else if code.driver.is_some() || !code.needs.is_empty() {
            Aim::Call
        } else {
            Aim::Read
        }
    }

    /// Whether the tests pick the files themselves while they run, so that there is nothing to choose.
    pub(super) fn is_all_for_the_tests(&self, code: &Code) -> bool {
        let brief = self.brief();
        brief.suites().next().is_some()
            && !brief.needs_main
            && code.needs.names.is_empty()
            && may_need_no_code(&code.all_needs, code.graph.language)
    }

    /// Reading another task's files takes time, so that is only done `with_others`, or where calls may need them.
    pub(super) fn anchors(&self, with_others: bool) -> Vec<Anchor> {
        let mut all = Vec::new();
        for (index, code) in self.codes.iter().enumerate() {
            let aim = self.aim(code);
            let files = code
                .students_files()
                .filter(|&file| match self.claim(code, file) {
                    Claim::Own(_) | Claim::Unclaimed => true,
                    Claim::Others { .. } => with_others || aim == Aim::Call,
                    Claim::Excluded => false,
                });
            match aim {
                Aim::Start => all.extend(self.starts(index, &files.collect_vec())),
                Aim::Call => all.extend(files.filter_map(|file| self.callee(index, file))),
                Aim::Read => {}
            }
        }
        // A tutor who has chosen a program wants no other.
        prefer(&mut all, |anchor| anchor.claim == Claim::Own(Sign::Chosen));
        all
    }

    /// Those of the task's own that nothing speaks against.
    pub(super) fn likeliest(&self, mut anchors: Vec<Anchor>) -> Vec<Anchor> {
        anchors.retain(|anchor| anchor.claim.sign().is_some());
        let code = |anchor: &Anchor| &self.codes[anchor.code];
        let name = |anchor: &Anchor| file_name(code(anchor).path(anchor.file));
        prefer(&mut anchors, |anchor| {
            // A solution may have the student's own tests at its end.
            let has_what_is_called = anchor.fit.names > 0 && !is_named_as_test(name(anchor));
            anchor.claim.sign() >= Some(Sign::Name)
                || anchor.fit.is_imported
                || has_what_is_called
                || !is_test(code(anchor), anchor.file)
        });
        prefer(&mut anchors, |anchor| anchor.fit.is_imported);
        keep_best(&mut anchors, |anchor| anchor.claim.sign());
        prefer(&mut anchors, |anchor| {
            let path = &self.upload.files[code(anchor).origins[anchor.file]].path;
            !self.upload.disguised.contains(path)
        });
        // The course's solution to an earlier sheet must not earn this one's points.
        prefer(&mut anchors, |anchor| {
            let mut stand_ins = code(anchor).graph.language.stand_ins.iter();
            stand_ins.all(|file| file_name(&file.path) != name(anchor))
        });
        prefer(&mut anchors, |anchor| {
            let is_started = self.aim(code(anchor)) == Aim::Start;
            is_started && code(anchor).graph.language.usual_main.as_deref() == Some(name(anchor))
        });
        keep_best(&mut anchors, |anchor| anchor.fit);
        // The exercise has named the folder, and not one further inside.
        if self.brief().folder.is_some() && self.places.contains(&Place::Inside) {
            keep_best(&mut anchors, |anchor| {
                Reverse(
                    code(anchor)
                        .graph
                        .source_root(anchor.file)
                        .matches('/')
                        .count(),
                )
            });
        }
        if anchors.len() > 1 {
            let used_by = |user: &Anchor| {
                let used = self.used_by(code(user), user.file).into_iter();
                used.map(|file| (user.code, file)).collect_vec()
            };
            let used: HashSet<(usize, usize)> = anchors.iter().flat_map(used_by).collect();
            prefer(&mut anchors, |anchor| {
                !used.contains(&(anchor.code, anchor.file))
            });
        }
        anchors
    }

    /// Those of `files` in which a program starts, and those whose name says that one should.
    fn starts(&self, index: usize, files: &[usize]) -> Vec<Anchor> {
        let code = &self.codes[index];
        let anchor = |&file: &usize| Anchor {
            code: index,
            file,
            claim: self.claim(code, file),
            fit: Fit {
                starts: self.how_it_starts(code, file),
                ..Fit::default()
            },
        };
        let sources = files
            .iter()
            .filter(|&&file| code.is_source(file))
            .map(anchor);
        let (mut starts, mut others): (Vec<Anchor>, Vec<Anchor>) =
            sources.partition(|anchor| anchor.fit.starts != Starts::No);
        let signs = starts
            .iter()
            .chain(&others)
            .map(|anchor| anchor.claim.sign());
        if !signs.into_iter().all_equal() {
            for start in &mut starts {
                start.claim = self.claim_through_helpers(code, start);
            }
        }
        let best = starts.iter().filter_map(|start| start.claim.sign()).max();
        // Such a file is a stub, or has a mistake in its `main`, unless it is there to be called.
        others.retain(|other| {
            let sign = other.claim.sign();
            sign > best.max(Some(Sign::OnlyTask)) && self.callee(index, other.file).is_none()
        });
        starts.extend(others.into_iter().filter(|_| best.is_some()));
        starts
    }

    /// A file called `Main` can start through a class that it extends, or a module that it imports.
    fn how_it_starts(&self, code: &Code, file: usize) -> Starts {
        let graph = &code.graph;
        let own = graph.starts(file);
        let is_meant_to =
            is_main(code.path(file)) || graph.language.expects_main_in(code.path(file));
        let is_a_start = |other: usize| {
            graph.starts(other) != Starts::No
                && !matches!(self.claim(code, other), Claim::Others { .. })
        };
        match own == Starts::No
            && is_meant_to
            && self.used_by(code, file).into_iter().any(is_a_start)
        {
            true => Starts::Perhaps,
            false => own,
        }
    }

    /// `Main.java` is the task's program if it uses `Sum.java`, and that has no `main` of its own.
    fn claim_through_helpers(&self, code: &Code, start: &Anchor) -> Claim {
        if matches!(start.claim, Claim::Others { .. }) || is_test(code, start.file) {
            return start.claim;
        }
        let used = self.used_by(code, start.file);
        let is_a_menu = used
            .iter()
            .any(|&file| matches!(self.claim(code, file), Claim::Others { .. }));
        let is_usual_main =
            code.graph.language.usual_main.as_deref() == Some(file_name(code.path(start.file)));
        let lends_its_sign = |&file: &usize| {
            let sign = self.claim(code, file).sign()?;
            let is_only_a_demo = is_usual_main && !is_a_menu && sign <= Sign::Name;
            (code.graph.starts(file) == Starts::No || is_only_a_demo).then_some(sign)
        };
        let signs = used
            .iter()
            .filter_map(lends_its_sign)
            .chain(start.claim.sign());
        signs.max().map_or(start.claim, Claim::Own)
    }

    /// `None` if the file has nothing that the course's code uses.
    fn callee(&self, index: usize, file: usize) -> Option<Anchor> {
        let code = &self.codes[index];
        if code.all_needs.is_empty() {
            return None;
        }
        let fit = fit(code, file, &code.all_needs);
        let claim = match self.claim(code, file) {
            Claim::Own(sign) => Claim::Own(sign.max(Sign::Defines)),
            Claim::Unclaimed => Claim::Own(Sign::Defines),
            Claim::Others { .. }
                if !self.is_outside(code, file)
                    && self.has_what_only_this_task_needs(code, file) =>
            {
                Claim::Own(Sign::Defines)
            }
            other => other,
        };
        (fit != Fit::default()).then_some(Anchor {
            code: index,
            file,
            claim,
            fit,
        })
    }

    /// If two tasks both call `solve`, the file for one is no solution to the other.
    fn has_what_only_this_task_needs(&self, code: &Code, file: usize) -> bool {
        let others = self
            .briefs
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != self.index);
        let of_others = others
            .flat_map(|(_, brief)| brief.all_needs())
            .collect_vec();
        let mut own = code.needs.clone();
        own.hints.clear();
        own.names
            .retain(|name| of_others.iter().all(|needs| !needs.names.contains(name)));
        own.imports.retain(|import| {
            of_others
                .iter()
                .all(|needs| needs.imports.iter().all(|other| other.path != import.path))
        });
        let fit = fit(code, file, &own);
        self.briefs.len() > 1 && (fit.is_imported || fit.names > 0)
    }
}

fn fit(code: &Code, file: usize, needs: &Needs) -> Fit {
    let graph = &code.graph;
    let mut fit = Fit {
        is_imported: graph.is_imported_by(file, needs),
        ..Fit::default()
    };
    let definitions = graph.outline(file).definitions.iter();
    for name in definitions
        .filter(|own| !own.is_variable())
        .map(|own| &own.name)
        .unique()
    {
        let is_needed = needs.names.contains(name);
        if !is_needed && !needs.hints.contains(name) {
            continue;
        }
        match is_library_name(graph.syntax(), name) {
            true => fit.library_names += 1,
            false if is_needed => fit.names += 1,
            false => fit.hints += 1,
        }
    }
    fit
}

/// Keeps the anchors that `is_better` accepts, unless it accepts none.
fn prefer(anchors: &mut Vec<Anchor>, is_better: impl Fn(&Anchor) -> bool) {
    keep_best(anchors, is_better);
}

fn keep_best<K: Ord>(anchors: &mut Vec<Anchor>, merit: impl Fn(&Anchor) -> K) {
    if anchors.len() > 1 {
        *anchors = anchors.iter().copied().max_set_by_key(merit);
    }
}
