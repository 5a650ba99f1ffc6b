//! Turns the steps of call cases into classes, one for each case.

use itertools::Itertools;

use super::workbench::Workbench;
use crate::model::{Fault, File, Report, Statement, fingerprint};
use crate::runtime::Driver;

/// The real one is in testat's jar, which a student's code is never compiled against.
const STEPS: &str = "package testat.drivers; public final class Steps {
    public void returned() { }
    public void returned(Object value, boolean wantsValue, boolean wantsText) { }
    public void threw(Throwable thrown) { }
    public void end() { }
}";

struct Script {
    /// As the JVM writes it.
    class: String,
    source: File,
    /// For each step, the line in which it starts.
    lines: Vec<usize>,
}

/// One that does not compile is left out, and the others are compiled again.
pub fn drivers(bench: &Workbench, cases: &[&[Statement]]) -> Result<Vec<Driver>, Fault> {
    let scripts = cases.iter().map(|steps| script(bench, steps)).collect_vec();
    let mut drivers = cases.iter().map(|_| Driver::default()).collect_vec();
    loop {
        let mut open = scripts
            .iter()
            .zip(&mut drivers)
            .filter(|(_, driver)| driver.misfits.is_empty())
            .collect_vec();
        if open.is_empty() {
            return Ok(drivers);
        }
        let mut files = open
            .iter()
            .map(|(script, _)| script.source.clone())
            .collect_vec();
        files.push(File::new("testat/drivers/Steps.java", STEPS));
        let errors = match bench.compile(&files)? {
            Err(errors) => errors,
            Ok(classes) => {
                for (script, driver) in open {
                    driver.files = classes
                        .iter()
                        .filter(|class| class.path.starts_with(&script.class))
                        .cloned()
                        .collect();
                    driver.main = Some(script.class.replace('/', "."));
                }
                return Ok(drivers);
            }
        };
        let is_in_a_script = errors.iter().any(|error| {
            open.iter()
                .any(|(script, _)| script.source.path == error.file)
        });
        for (script, driver) in &mut open {
            // Otherwise the student's code clashes with ours, as a package `testat` would.
            let error = errors
                .iter()
                .find(|error| error.file == script.source.path || !is_in_a_script);
            driver.misfits.extend(error.map(|error| {
                Report::Misfit {
                    step: script
                        .lines
                        .partition_point(|line| *line <= error.line)
                        .saturating_sub(1),
                    error: error.message.clone(),
                }
            }));
        }
    }
}

fn script(bench: &Workbench, steps: &[Statement]) -> Script {
    let name = format!("TestatCalls{}", &fingerprint(&steps)[..12]);
    let (folder, header) = bench.home_of(&steps.iter().map(|step| &step.code).join("\n"));
    let mut source = format!(
        "{header}import java.io.*; import java.math.*; import java.util.*;
        @SuppressWarnings({{\"cast\", \"empty\", \"rawtypes\", \"static\", \"unchecked\", \"auxiliaryclass\"}}) final class {name} {{
        public static void main(String[] $arguments) {{ testat.drivers.Steps $steps = new testat.drivers.Steps(); try {{\n"
    );
    let mut lines = Vec::new();
    for Statement {
        code,
        is_call,
        stands_alone,
        wants_value,
        wants_text,
    } in steps
    {
        lines.push(source.lines().count() + 1);
        // The line break ends a comment in the code.
        let step = match *stands_alone && !wants_value && !wants_text {
            true => format!("{code}\n; $steps.returned();"),
            false => format!("$steps.returned({code}\n, {wants_value}, {wants_text});"),
        };
        source += &match is_call {
            true => {
                format!("try {{ {step} }} catch (Throwable $thrown) {{ $steps.threw($thrown); }}\n")
            }
            false => step + "\n",
        };
    }
    source += "} catch (Throwable $thrown) { $steps.threw($thrown); } $steps.end(); } }\n";
    Script {
        source: File::new(format!("{folder}{name}.java"), source),
        class: folder + &name,
        lines,
    }
}
