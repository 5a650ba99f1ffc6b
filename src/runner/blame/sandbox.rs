//! A failure says nothing about a program if the sandbox has refused it what it gets at home.

use crate::model::{Finding, JudgeFinding, Judgement, Verdict};
use crate::runner::Program;
use crate::sandbox::Level;

/// The finding that takes the place of a failure which the sandbox may have caused.
pub fn check_case_against_sandbox(judgement: &Judgement, program: &Program) -> Option<Finding> {
    let finding = judgement.finding.as_ref()?;
    let has_run = matches!(
        finding.verdict(),
        Verdict::WrongOutput | Verdict::RuntimeError | Verdict::Timeout
    );
    if !has_run || program.sandbox_level() == Level::None {
        return None;
    }
    let error = refusal_in(finding, program).or_else(|| need_in_code(program))?;
    Some(JudgeFinding::SandboxRefused { error }.into())
}

fn refusal_in(finding: &Finding, program: &Program) -> Option<String> {
    let Finding::Crashed { error, .. } = finding else {
        return None;
    };
    let refused = program.language().refused.as_ref()?;
    refused.is_match(error).then(|| error.clone())
}

/// The first place that asks for such a thing. A refused call only returns an error, so in C, or
/// after a `catch`, nothing in the run shows it.
fn need_in_code(program: &Program) -> Option<String> {
    let language = program.language();
    let lacks_shared_memory = program.sandbox_level() == Level::Landlock;
    let shared_memory = language.needs_shared_memory.iter();
    let signs = shared_memory
        .filter(|_| lacks_shared_memory)
        .chain(&language.needs_host);
    program.sources().files().find_map(|file| {
        let text = file.text();
        let sign = signs.clone().find_map(|signs| signs.find(&text))?;
        let line = text[..sign.start()].matches('\n').count() + 1;
        let need = sign.as_str().trim_matches(['"', '\'', '(', ':']);
        Some(format!("{}:{line}: {need}", file.path))
    })
}
