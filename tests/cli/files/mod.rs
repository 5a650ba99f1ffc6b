//! A submission runs as it was handed in, and no guess about its files costs a point.

mod choosing;
mod handing_in;
mod provided;
mod surroundings;

use crate::support::{Desk, Graded};

const HELLO: &str = "[[case]]\nname = 'hello'\nstdout = 'hello'\n";

fn write_all(desk: &Desk, folder: &str, files: &[(&str, &str)]) {
    for (path, text) in files {
        desk.write(&format!("{folder}/{path}"), text);
    }
}

fn check(toml: &str, files: &[(&str, &str)]) -> Graded {
    let desk = Desk::with_exercise(toml);
    write_all(&desk, "submission", files);
    desk.check()
}
