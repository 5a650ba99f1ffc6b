//! The steps that write to a tutor's file.

use itertools::Itertools;

use super::model::{Decision, Effect};
use super::tutor::{NAMES, Tutor, write};

impl Tutor {
    pub fn write_override(&mut self, student: usize, adds: bool) {
        self.amount += 1;
        let (key, effect) = if adds {
            ("add", Effect::Add(self.amount))
        } else {
            ("points", Effect::Total(self.amount))
        };
        let mut table = format!(
            "[[override]]\nsubmission = '{}'\n{key} = {}\n",
            NAMES[student], self.amount
        );
        let shown = &self.results[student];
        let has_changed = self.model.has_changed(student);
        // Now and then the tutor forgets to say which attempt they mean.
        let is_vague = has_changed && self.amount % 4 == 0;
        let latest = shown.latest_version().filter(|_| has_changed && !is_vague);
        if has_changed && !is_vague {
            table += &format!("version = '{}'\n", shown.version);
            table.extend(latest.map(|version| format!("seen = '{version}'\n")));
        }
        let upload = self.serial_of(student, shown.attempt);
        let seen = latest.and(self.model.live(student).last().map(|latest| latest.serial));
        replace(&mut self.overrides, NAMES[student].to_owned(), table);
        write(&self.path("out/overrides.toml"), &joined(&self.overrides));
        let decisions = &mut self.model.decisions;
        decisions.retain(|old| old.student != student || matches!(old.effect, Effect::Case(_)));
        decisions.push(Decision {
            student,
            effect,
            upload,
            seen,
            is_vague,
        });
    }

    /// Writes what the marking page does, for the attempt that it shows.
    pub fn review(&mut self, student: usize) {
        self.amount += 1;
        let shown = self.results[student].clone();
        let seen = shown
            .latest_version()
            .map(|version| format!("seen = '{version}'\n"));
        let keys = format!(
            "case = 'run'\npoints = {}\n{}",
            self.amount % 10,
            seen.clone().unwrap_or_default()
        );
        self.write_review(student, "override", "override", &keys);
        let upload = self.serial_of(student, shown.attempt);
        let seen = seen.and(self.model.live(student).last().map(|latest| latest.serial));
        let decisions = &mut self.model.decisions;
        decisions.retain(|old| {
            old.student != student || old.upload != upload || !matches!(old.effect, Effect::Case(_))
        });
        decisions.push(Decision {
            student,
            effect: Effect::Case(self.amount % 10),
            upload,
            seen,
            is_vague: false,
        });
    }

    pub fn hand_over(&mut self, student: usize, carries: bool) {
        self.write_review(
            student,
            "handover",
            if carries { "carry" } else { "drop" },
            "",
        );
        let upload = self.serial_of(student, self.results[student].attempt);
        self.model
            .handovers
            .retain(|old| (old.0, old.1) != (student, upload));
        self.model.handovers.push((student, upload, carries));
    }

    fn write_review(&mut self, student: usize, topic: &str, kind: &str, keys: &str) {
        let whose = format!(
            "submission = '{}'\nversion = '{}'\n",
            NAMES[student], self.results[student].version
        );
        replace(
            &mut self.reviews,
            format!("{topic} {whose}"),
            format!("[[{kind}]]\n{whose}{keys}"),
        );
        write(&self.path("out/reviews/kim.toml"), &joined(&self.reviews));
    }

    fn serial_of(&self, student: usize, number: Option<usize>) -> Option<i64> {
        Some(self.model.attempts(student).0[number? - 1].serial)
    }
}

fn replace(tables: &mut Vec<(String, String)>, topic: String, table: String) {
    tables.retain(|(own, _)| *own != topic);
    tables.push((topic, table));
}

fn joined(tables: &[(String, String)]) -> String {
    tables.iter().map(|(_, table)| table).join("\n")
}
