//! A whole semester from one course file, from downloads or from git.

mod file;
#[cfg(unix)]
mod git;
mod joins;
mod model;
mod moves;
mod policy;
mod zones;

use assert_cmd::assert::Assert;

use crate::classes::{DOUBLING, run};
use crate::semester::table;
use crate::support::Desk;

const PEOPLE: &str = "login,name\nanna,Anna Berg\nben,Ben Roth\ncarl,Carl Lee\n";
const LATE: &str = "[late]\nper-day = '20%'\nfree-days = 3\n";

/// A course whose sheets all have the doubling exercise. Sheet `sN` is due on day N of June 2025, at noon.
struct Semester {
    desk: Desk,
}

impl Semester {
    /// `rules` are the tables that come before the sheets.
    fn new(people: &str, rules: &str, sheets: usize) -> Self {
        let desk = Desk::with_exercise(DOUBLING);
        let mut file = format!(
            "title = 'Programming 1'\nroster = 'people.csv'\ntimezone = 'Europe/Vienna'\n{rules}\n"
        );
        for number in 1..=sheets {
            file += &format!(
                "[[sheet]]\nname = 's{number}'\nexercise = 'exercise'\nclass = 'downloads/{number}'\n\
                 roster = 'downloads/{number}.csv'\ndeadline = 2025-06-{number:02}T12:00:00\n"
            );
        }
        desk.write("people.csv", people).write("course.toml", file);
        Self { desk }
    }

    /// In the last hour of the day that is `days_late`.
    fn hand_in(&self, sheet: usize, login: &str, program: &str, days_late: usize) -> &Self {
        let worksheet = format!("downloads/{sheet}.csv");
        let known = std::fs::read_to_string(self.desk.path(&worksheet));
        let known = known.unwrap_or("login,submitted\n".to_owned());
        let row = format!("{login},2025-06-{:02} 11:30\n", sheet + days_late);
        self.desk.write(&worksheet, known + &row);
        self.desk
            .write(&format!("downloads/{sheet}/{login}/main.py"), program);
        self
    }

    fn add(&self, tables: &str) -> &Self {
        self.desk
            .write("course.toml", self.desk.read("course.toml") + tables + "\n");
        self
    }

    fn except(&self, login: &str, sheet: usize, what: &str) -> &Self {
        self.add(&format!(
            "[[exception]]\nstudent = '{login}'\nsheet = 's{sheet}'\n{what}"
        ))
    }

    fn update(&self) -> Assert {
        run(&self.desk, "course course.toml --out out")
    }

    /// Brings the gradebook up to date, and returns these of its `columns`.
    fn gradebook(&self, columns: &str) -> Vec<String> {
        self.update().success();
        table(&self.desk, "out/gradebook.csv", columns)
    }
}
