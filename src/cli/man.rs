//! `testat man`: one page for all commands, made of the same text as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::exit::{self, Exit, Failure, print};

const ENVIRONMENT: [(&str, &str); 3] = [
    ("PATH", "Where compilers and interpreters are looked for."),
    (
        "LC_ALL, LC_MESSAGES, LANG",
        "The first that is set chooses the default for --lang.",
    ),
    (
        "TESTAT_CACHE",
        "The folder for testat's own compiled Java code, and for precompiled C++ headers. It can be deleted while testat is not running.",
    ),
];

pub fn run(testat: &Command) -> Result<Exit, Failure> {
    print(|out| write_page(testat, out))?;
    Ok(Exit::Success)
}

fn write_page(testat: &Command, out: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(testat.clone()).title("TESTAT");
    // An empty date would drop out of the header, and shift the fields after it.
    let page = page.date("\"\"");
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in testat.get_subcommands() {
        write_command(command, out)?;
    }
    page.render_options_section(out)?;
    closing_sections().to_writer(out)
}

fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let name = format!("testat {}", command.get_name());
    let page = Man::new(command.clone().bin_name(&name).disable_help_flag(true));
    let mut sections = Vec::new();
    page.render_description_section(&mut sections)?;
    page.render_synopsis_section(&mut sections)?;
    page.render_options_section(&mut sections)?;

    writeln!(out, ".SS {name}")?;
    // What would be sections of a page of its own are paragraphs here.
    for line in String::from_utf8_lossy(&sections).lines() {
        let is_heading = line.starts_with(".SH ");
        writeln!(out, "{}", if is_heading { ".PP" } else { line })?;
    }
    Ok(())
}

fn closing_sections() -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["ENVIRONMENT"]);
    for (name, meaning) in ENVIRONMENT {
        roff.control("TP", []).control("B", [name]);
        roff.text([roman(meaning)]);
    }
    roff.control("SH", ["EXIT STATUS"])
        .text([roman(exit::HELP)]);
    roff
}
