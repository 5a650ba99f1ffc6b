//! Asks the compiler whether a program has the declarations that `has` lists.

use std::collections::HashSet;

use itertools::Itertools;

use super::calls::{self, Purpose};
use super::driver_builder::DriverBuilder;
use super::probes;
use crate::model::{ClassOutline, Declarations, Fault, Report, Statement, Syntax};
use crate::runtime::build::Driver;
use crate::source::{Declaration, declared_members, masked};

/// It has nothing to run. Its misfits count the class as step 0, and each declaration as a further one.
pub fn driver(mut builder: DriverBuilder, wanted: &Declarations) -> Result<Driver, Fault> {
    let class = &wanted.class;
    let plain_class = class
        .split('<')
        .next()
        .and_then(|name| name.rsplit([':', ' ']).next());
    let plain_class = plain_class.unwrap_or_default();
    let is_cpp = builder.language().syntax == Some(Syntax::Cpp);
    let members = wanted
        .has
        .iter()
        .filter_map(|text| Declaration::read(text))
        .collect_vec();
    let of_class = if class.is_empty() {
        String::new()
    } else {
        probes::of_class(class)
    };
    let of_members = members
        .iter()
        .map(|member| probes::of_member(member, class, is_cpp));
    let probes = [vec![of_class]].into_iter().chain(of_members).collect_vec();

    let mut is_met = match which_build(&builder, &probes)? {
        Ok(is_met) => is_met,
        Err(of_header) => return Ok(of_header),
    };
    if members.iter().any(|member| !member.is_public) {
        builder.flags.push("-fno-access-control".to_owned());
        let is_there = which_build(&builder, &probes)?.unwrap_or(is_met.clone());
        for (index, _) in (1..).zip(&members).filter(|(_, member)| !member.is_public) {
            is_met[index] = is_there[index] && !is_met[index];
        }
    }
    let texts = builder
        .sources
        .files()
        .map(|file| file.text())
        .collect_vec();
    let code = texts
        .iter()
        .map(|text| masked(Syntax::Cpp, text))
        .join("\n");
    for (index, member) in (1..).zip(&members) {
        is_met[index] &= !probes::is_left_to_compiler(member, plain_class, &code);
    }

    let own = builder.sources.own.len();
    let texts = &texts[..if class.is_empty() { own } else { texts.len() }];
    let mut outline = ClassOutline {
        name: class.clone(),
        members: texts
            .iter()
            .filter_map(|text| declared_members(text, plain_class))
            .concat(),
        ..ClassOutline::default()
    };
    // Where the right names are there, no other function is a misspelling of one.
    let words: HashSet<&str> = code
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .collect();
    if !members.is_empty() && members.iter().all(|member| words.contains(member.name)) {
        outline
            .members
            .retain(|own| members.iter().any(|member| member.name == own.name));
    }
    let misfit = |step| Report::Misfit {
        step,
        error: String::new(),
    };
    let misfits = is_met.into_iter().positions(|is_met| !is_met).map(misfit);
    Ok(Driver {
        misfits: [Report::Outline(vec![outline])]
            .into_iter()
            .chain(misfits)
            .collect(),
        ..Driver::default()
    })
}

/// For each list of `probes`, whether any of them builds. The inner error tells of a mistake in the student's header.
fn which_build(
    builder: &DriverBuilder,
    probes: &[Vec<String>],
) -> Result<Result<Vec<bool>, Driver>, Fault> {
    let case = |code: &String| {
        [Statement {
            code: code.clone(),
            ..Statement::default()
        }]
    };
    let cases = probes.iter().flatten().map(case).collect_vec();
    let cases = cases.iter().map(|steps| &steps[..]).collect_vec();
    let (mut drivers, _) = calls::drivers(builder, &cases, Purpose::Probe)?;
    let is_in_own_file = |error: &str| {
        builder
            .sources
            .own
            .iter()
            .any(|file| error.starts_with(&format!("{}:", file.path)))
    };
    if matches!(&drivers[0].misfits[..], [Report::Misfit { error, .. }] if is_in_own_file(error)) {
        return Ok(Err(drivers.swap_remove(0)));
    }
    let mut builds = drivers.iter().map(|driver| driver.misfits.is_empty());
    let any_builds = |choices: &Vec<String>| {
        builds
            .by_ref()
            .take(choices.len())
            .filter(|own| *own)
            .count()
            > 0
    };
    Ok(Ok(probes.iter().map(any_builds).collect()))
}
