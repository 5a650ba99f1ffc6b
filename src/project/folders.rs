//! Finds the parts of an upload that an exercise's `folder` and a tutor's choice name.

use itertools::Itertools;

use super::names::{has_within, plain, without_archive_ending, words};
use crate::model::{Repair, Submission};
use crate::text::{file_stem, split_folder};

/// How a file stands to the `folder` that is to be graded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Inside,
    /// There is no such folder, so the student may have handed in just its contents.
    Loose,
    /// It is probably not meant, but only a name says so.
    Beside,
    Outside,
}

impl Place {
    pub fn is_eligible(self) -> bool {
        matches!(self, Self::Inside | Self::Loose)
    }
}

/// One for each source of the upload.
pub fn places(upload: &Submission, folder: Option<&str>) -> Vec<Place> {
    let paths = upload.files.iter().map(|file| file.path.as_str());
    let Some(folder) = folder else {
        return paths.map(|_| Place::Loose).collect();
    };
    let wanted = folder.split('/').map(plain).collect_vec();
    let name = wanted.last().cloned().unwrap_or_default();
    let without_digits = |name: &str| name.replace(char::is_numeric, "");
    let is_inside = |path: &str| {
        let folders = split_folder(path).0.split('/').map(without_archive_ending);
        let folders = folders.map(plain).collect_vec();
        folders.windows(wanted.len()).any(|some| some == wanted)
    };
    let parts = |path: &str| {
        let folders = split_folder(path).0.split('/').map(without_archive_ending);
        folders.chain([file_stem(path)]).map(words).collect_vec()
    };
    let is_named_alike = |path: &str| parts(path).iter().any(|part| has_within(part, &name));
    let is_another_week = |path: &str| {
        let mut beginnings = parts(path)
            .into_iter()
            .map(|part| part.into_iter().take(2).join(""));
        beginnings.any(|own| {
            own != name
                && own != without_digits(&own)
                && without_digits(&own) == without_digits(&name)
        })
    };
    let has_the_folder = paths.clone().any(is_inside);
    // A file called `lab3.py` says less about the others than a folder called `lab3-anna` does.
    let has_one_alike = paths
        .clone()
        .any(|path| is_named_alike(split_folder(path).0));
    let place = |path: &str| match (has_the_folder, is_named_alike(path)) {
        (true, _) if is_inside(path) => Place::Inside,
        (true, true) => Place::Beside,
        (true, false) => Place::Outside,
        (false, true) => Place::Inside,
        (false, false) if has_one_alike || is_another_week(path) => Place::Beside,
        (false, false) => Place::Loose,
    };
    paths.map(place).collect()
}

/// The sources at or below `path`, which may leave out the folders in front. The outermost match counts.
pub fn lying_at(path: &str, upload: &Submission) -> Vec<usize> {
    let path = path.replace('\\', "/");
    let wanted = format!("/{}/", path.trim_start_matches("./").trim_matches('/')).to_lowercase();
    let depth_in = |path: &str| {
        let whole = format!("/{path}/").to_lowercase();
        Some(whole[..whole.find(&wanted)?].matches('/').count())
    };
    // The tutor sees a file under the name that it has in the download.
    let former_path = |path: &str| {
        upload.repairs.iter().find_map(|repair| match repair {
            Repair::PlatformName { from, to } | Repair::TextExtension { from, to }
                if to == path =>
            {
                Some(from.as_str())
            }
            _ => None,
        })
    };
    let depths = upload.files.iter().enumerate().filter_map(|(index, file)| {
        let depth = depth_in(&file.path).or_else(|| depth_in(former_path(&file.path)?))?;
        Some((depth, index))
    });
    let outermost = depths.min_set_by_key(|(depth, _)| *depth);
    outermost.into_iter().map(|(_, index)| index).collect()
}
