//! From what a selector picks to a finding.

use super::describe::describe;
use super::input_loop;
use super::parse::TooLarge;
use super::rounds::Rounds;
use super::select::Program;
use super::tree::Node;
use super::truth::Truth;
use crate::model::{Construct, Demand, Rule, RuleFinding, Subject, Verdict};

/// `None` if the program keeps the rule.
pub fn decide(rule: &Rule, program: &Program) -> Result<Option<RuleFinding>, TooLarge> {
    if [Construct::InputLoop, Construct::LimitBreak]
        .into_iter()
        .any(|construct| rule.selector.mentions(construct))
    {
        decide_for_each_candidate(rule, program)
    } else {
        decide_with(rule, program, None)
    }
}

/// It doesn't matter which loop is the input loop, as long as all that could be give one verdict.
fn decide_for_each_candidate(
    rule: &Rule,
    program: &Program,
) -> Result<Option<RuleFinding>, TooLarge> {
    let what = describe(&rule.selector);
    if let Some(gap) = program
        .gaps_hiding(&Subject::Construct(Construct::InputLoop))
        .first()
    {
        let (file, line) = gap.cause.place();
        return Ok(Some(RuleFinding::RuleUnparsed { what, file, line }));
    }
    let candidates = input_loop::find(program.tree, &program.names, program.graph()?)?;
    if !candidates.reads_at_all {
        return Ok(Some(RuleFinding::RuleInputUnseen { what }));
    }
    let choices = candidates
        .loops
        .iter()
        .map(Some)
        .chain(candidates.may_be_none.then_some(None));
    let findings = choices
        .map(|choice| decide_with(rule, program, choice))
        .collect::<Result<Vec<_>, _>>()?;
    let verdict = |finding: &Option<RuleFinding>| {
        finding
            .as_ref()
            .map_or(Verdict::Passed, RuleFinding::verdict)
    };
    if findings
        .iter()
        .all(|finding| verdict(finding) == verdict(&findings[0]))
    {
        return Ok(findings.into_iter().next().flatten());
    }
    let places = candidates
        .loops
        .iter()
        .map(|candidate| candidate.node.place());
    Ok(Some(RuleFinding::RuleLoopUnclear {
        what,
        loops: places
            .map(|(file, line)| format!("{file}:{line}"))
            .collect(),
    }))
}

fn decide_with<'t>(
    rule: &Rule,
    program: &Program<'t>,
    input_loop: Option<&Rounds<'t>>,
) -> Result<Option<RuleFinding>, TooLarge> {
    let picks = program.select(&rule.selector, input_loop)?;
    let picked = |truth| {
        program
            .tree
            .nodes()
            .filter(|node| picks[node.index] == truth)
            .collect::<Vec<Node>>()
    };
    let certain = picked(Truth::Yes);
    let possible = picked(Truth::Maybe);
    let what = describe(&rule.selector);
    Ok(match (rule.demand, certain.first(), possible.first()) {
        (Demand::Require, Some(_), _) | (Demand::Forbid, None, None) => None,
        (Demand::Forbid, Some(first), _) => {
            let (file, line) = first.place();
            Some(RuleFinding::RuleForbidden {
                what,
                file,
                line,
                count: certain.len(),
            })
        }
        (Demand::Require, None, None) => Some(match input_loop.map(|found| found.node.place()) {
            Some((file, line)) => RuleFinding::RuleMissingAtLoop { what, file, line },
            None => RuleFinding::RuleMissing { what },
        }),
        (_, None, Some(doubtful)) => {
            let gap = program.gaps.cause_for(*doubtful);
            let (file, line) = gap.unwrap_or(*doubtful).place();
            Some(match gap {
                Some(_) => RuleFinding::RuleUnparsed { what, file, line },
                None => RuleFinding::RuleUncertain { what, file, line },
            })
        }
    })
}
