//! A submission runs as it was handed in, and no guess about its files costs a point.

mod choosing;
mod handing_in;
mod provided;
mod surroundings;

use crate::support::{Desk, Graded};

/// Each with its path and its text.
type Files<'a> = &'a [(&'a str, &'a str)];

const HELLO: &str = "[[case]]\nname = 'hello'\nstdout = 'hello'\n";

fn write_all(desk: &Desk, folder: &str, files: Files) {
    for (path, text) in files {
        desk.write(&format!("{folder}/{path}"), text);
    }
}

fn check(toml: &str, files: Files) -> Graded {
    let desk = Desk::with_exercise(toml);
    write_all(&desk, "submission", files);
    desk.check()
}
