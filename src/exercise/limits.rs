//! The `limits` tables of an exercise and of a case.

use toml::Value;

use crate::document::Table;
use crate::model::{Limits, parse_duration, parse_size};

/// The limits for programs, and those for compilers.
pub fn read_for_exercise(exercise: &Table) -> (Limits, Limits) {
    let read = |table: &Table| {
        let compiler = Limits {
            cpu: table
                .convert("compile-time", |value| parse_duration(&as_text(value)))
                .unwrap_or(Limits::COMPILER.cpu),
            memory: size(table, "compile-memory").unwrap_or(Limits::COMPILER.memory),
            ..Limits::COMPILER
        };
        (read_over(table, Limits::default()), compiler)
    };
    exercise
        .table("limits", read)
        .unwrap_or((Limits::default(), Limits::COMPILER))
}

pub fn read_for_case(case: &Table, inherited: Limits) -> Limits {
    case.table("limits", |table| read_over(table, inherited))
        .unwrap_or(inherited)
}

fn read_over(table: &Table, inherited: Limits) -> Limits {
    let processes = table.convert("processes", |count: u32| match count {
        1..=4096 => Ok(count),
        _ => Err("expected 1 to 4096".to_owned()),
    });
    Limits {
        cpu: table
            .convert("time", |value| parse_duration(&as_text(value)))
            .unwrap_or(inherited.cpu),
        memory: size(table, "memory").unwrap_or(inherited.memory),
        output: size(table, "output").unwrap_or(inherited.output),
        scratch: size(table, "scratch").unwrap_or(inherited.scratch),
        processes: processes.unwrap_or(inherited.processes),
    }
}

fn size<'a>(table: &Table<'a>, key: &'a str) -> Option<u64> {
    table.convert(key, |value| parse_size(&as_text(value)))
}

/// So that a bare number is told which units there are.
fn as_text(value: Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}
