//! A zip file with each student's page, under the name by which their platform passes it on.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use itertools::Itertools;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Export, Refusal};
use crate::model::{Note, Platform, Results, SubmissionResult};
use crate::report::{Hidden, html};
use crate::text::naming;
use crate::words::Lang;

/// The zip's comment, by which an older export is told from the class's download.
pub const SIGNATURE: &str = "made by testat export";
const PAGE: &str = "feedback.html";
const BY_HAND: &str = "by-hand";
const ILIAS_PREFIX: &str = "multi_feedback_";

pub fn bundle(
    results: &Results,
    assignment: Option<&str>,
    hidden: Hidden,
    lang: Lang,
) -> Result<Export, Refusal> {
    // Someone who handed in nothing has nothing to read, unless a tutor has decided something for them.
    let has_feedback = |submission: &&SubmissionResult| {
        !submission.is_absent()
            || submission.is_excused()
            || submission.overridden_parts().next().is_some()
    };
    let handed_in = || results.submissions.iter().filter(has_feedback);
    let platform = handed_in().find_map(|submission| submission.origin.platform);
    let mut warnings = Vec::new();
    let top = match platform {
        Some(Platform::Ilias) => ilias_folder(results, assignment, &mut warnings),
        _ => String::new(),
    };
    let mut pages = Vec::new();
    let mut left_out = Vec::new();
    let mut taken = HashSet::new();
    let apart = match platform {
        Some(Platform::Canvas) => teams_that_differ(results),
        _ => HashSet::new(),
    };
    let mut by_hand = Vec::new();
    for submission in handed_in() {
        if submission
            .origin
            .team
            .as_ref()
            .is_some_and(|team| apart.contains(team))
        {
            let person = submission
                .origin
                .people
                .first()
                .map_or(&submission.name, |person| &person.name);
            let folder = one_part(&format!("{person} ({})", submission.id));
            pages.push((format!("{BY_HAND}/{folder}/{PAGE}"), submission));
            by_hand.push(person.as_str());
            continue;
        }
        match path(submission, platform).filter(|path| taken.insert(path.clone())) {
            Some(path) => pages.push((format!("{top}{path}"), submission)),
            None => left_out.push(submission.name.as_str()),
        }
    }
    warnings.extend(naming(
        "without a page, since they uploaded nothing and the platform has no folder for them",
        left_out.into_iter(),
    ));
    let advice = format!(
        "with another mark than a teammate, and Canvas shows a file to the whole group; take the folder {BY_HAND} out of the zip, and hand its pages out yourself"
    );
    warnings.extend(naming(&advice, by_hand.into_iter()));
    let bytes = pack(results, &pages, &[], hidden, lang)?;
    Ok(Export { bytes, warnings })
}

/// Those in which one member's page would tell the others of a decision about that member.
fn teams_that_differ(results: &Results) -> HashSet<&String> {
    let members = results.submissions.iter().filter_map(|member| {
        let is_override =
            |note: &&Note| matches!(note, Note::CaseOverride { .. } | Note::GroupOverride { .. });
        let overrides = member
            .notes
            .iter()
            .map(|told| &told.note)
            .filter(is_override)
            .collect_vec();
        let decisions = json!([
            member.points,
            member.adjustments,
            member.is_excused(),
            overrides
        ]);
        Some((member.origin.team.as_ref()?, decisions))
    });
    let teams = members.into_group_map().into_iter();
    let different = teams.filter(|(_, decisions)| !decisions.iter().all_equal());
    different.map(|(team, _)| team).collect()
}

fn ilias_folder(results: &Results, assignment: Option<&str>, warnings: &mut Vec<String>) -> String {
    let given = assignment.map(|name| {
        name.trim_start_matches(ILIAS_PREFIX)
            .trim_end_matches(".zip")
    });
    let id = given.and_then(|name| name.rsplit_once('_')?.1.parse::<u64>().ok());
    if id.is_none() {
        warnings.push(format!("ILIAS may refuse this file; pass --assignment TITLE_ID, as in the name of its own {ILIAS_PREFIX}TITLE_ID.zip"));
    }
    let name = given.map_or_else(|| format!("{}_0", results.exercise), str::to_owned);
    format!("{ILIAS_PREFIX}{}/", one_part(&name))
}

pub(super) fn path(submission: &SubmissionResult, platform: Option<Platform>) -> Option<String> {
    let folder = submission.origin.folder.clone();
    let folder = folder.or_else(|| moodle_folder(submission));
    let folder = folder.as_ref();
    Some(match platform {
        // Canvas wants no folders, and reads whose file it is from the start of its name.
        Some(Platform::Canvas) => format!("{}{PAGE}", one_part(folder?)),
        Some(_) => format!("{}/{PAGE}", one_part(folder?)),
        None => format!("{}/{PAGE}", one_part(folder.unwrap_or(&submission.id))),
    })
}

/// For someone whom only Moodle's worksheet names. Moodle takes the number after the first `_` for theirs.
fn moodle_folder(submission: &SubmissionResult) -> Option<String> {
    let name = submission.name.replace('_', " ");
    let number: u64 = submission.id.parse().ok()?;
    (submission.origin.platform == Some(Platform::Moodle))
        .then(|| format!("{name}_{number}_assignsubmission_file"))
}

/// A student's name must not steer where the zip file unpacks to.
pub(super) fn one_part(name: &str) -> String {
    let name = name.replace(
        |letter: char| letter.is_control() || "/\\:".contains(letter),
        "_",
    );
    if name.chars().all(|letter| letter == '.') {
        format!("_{name}")
    } else {
        name
    }
}

pub(super) fn pack(
    results: &Results,
    pages: &[(String, &SubmissionResult)],
    others: &[(&str, &[u8])],
    hidden: Hidden,
    lang: Lang,
) -> Result<Vec<u8>, Refusal> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE)?;
        for (path, bytes) in others {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        for (path, submission) in pages {
            zip.start_file(path, SimpleFileOptions::default())?;
            html::write_feedback(results, submission, hidden, lang, &mut zip)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| Refusal(format!("the pages could not be packed: {error}")))
}
