//! Keeps precompiled headers in the user's cache, for later gradings.
//!
//! Builds use a checked copy, so another testat may change the shelf at any time.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use itertools::Itertools;
use lazy_regex::regex;

use crate::runtime::user_cache::{READY, cache_folder, checksums};

const PRECOMPILED: &str = "testat-headers.h.gch";
/// The compiler's list of the files that it has read, as a rule for `make`.
const READ: &str = "read.d";
const MOST_BYTES: u64 = 300_000_000;

/// The place on the shelf for one set of headers.
pub struct Place(PathBuf);

impl Place {
    pub fn of(key: &str) -> Option<Self> {
        Some(Self(cache_folder()?.join("headers").join(key)))
    }

    pub fn is_filled(&self) -> bool {
        self.0.join(READY).exists()
    }

    /// Fails if the copy is damaged or a header has changed, which the compiler would not notice.
    pub fn fetch(&self, folder: &Path) -> io::Result<()> {
        copy(&self.0, folder)?;
        if fs::read_to_string(self.0.join(READY))? != state(folder)? {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let used = fs::File::options()
            .write(true)
            .open(self.0.join(PRECOMPILED));
        let _ = used.and_then(|file| file.set_modified(SystemTime::now()));
        Ok(())
    }

    pub fn store(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        copy(folder, &self.0)
            .and_then(|()| fs::write(self.0.join(READY), state(folder)?))
            // On a full disk, half a copy should not take the last room.
            .or_else(|_| fs::remove_dir_all(&self.0))?;
        self.0.parent().map_or(Ok(()), drop_least_used)
    }
}

pub fn files_read(folder: &Path) -> io::Result<Vec<String>> {
    let rule = fs::read_to_string(folder.join(READ))?;
    let paths = regex!(r"(\\ |\S)+").find_iter(&rule);
    Ok(paths.map(|it| it.as_str().replace("\\ ", " ")).collect())
}

fn state(folder: &Path) -> io::Result<String> {
    Ok(checksums(folder, &[PRECOMPILED, READ]) + &checksums(folder, &files_read(folder)?))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    [PRECOMPILED, READ]
        .into_iter()
        .try_for_each(|name| fs::copy(from.join(name), to.join(name)).map(drop))
}

fn drop_least_used(shelf: &Path) -> io::Result<()> {
    let places = fs::read_dir(shelf)?.flatten().map(|entry| entry.path());
    let places = places.filter_map(|it| Some((fs::metadata(it.join(PRECOMPILED)).ok()?, it)));
    let mut bytes = 0;
    for (file, place) in places.sorted_by_key(|(file, _)| Reverse(file.modified().ok())) {
        bytes += file.len();
        if bytes > MOST_BYTES {
            fs::remove_dir_all(place)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn precompiled(bytes: u64, read: &Path) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let file = fs::File::create(folder.path().join(PRECOMPILED)).unwrap();
        file.set_len(bytes).unwrap();
        let read = read.display().to_string().replace(' ', "\\ ");
        fs::write(folder.path().join(READ), format!("a.gch: \\\n {read}\n")).unwrap();
        folder
    }

    #[test]
    fn nothing_is_fetched_after_any_change() {
        let [shelf, copy] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let place = Place(shelf.path().join("a"));
        let header = shelf.path().join("my lib.h");
        let [own, list, sums] = [PRECOMPILED, READ, READY].map(|name| place.0.join(name));
        for changed in [&header, &own, &list, &sums] {
            fs::write(&header, "int x;").unwrap();
            place.store(precompiled(9, &header).path()).unwrap();
            place.fetch(copy.path()).unwrap();
            fs::write(changed, "").unwrap();
            assert!(place.fetch(copy.path()).is_err(), "{changed:?}");
        }
    }

    #[test]
    fn a_full_shelf_drops_what_was_used_longest_ago() {
        let [shelf, copy] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [used, unused, new] = ["a", "b", "c"].map(|name| Place(shelf.path().join(name)));
        let small = precompiled(9, Path::new("none"));
        for (place, bytes, second) in [(&used, 9, 1), (&unused, MOST_BYTES - 9, 2)] {
            place.store(small.path()).unwrap();
            let file = fs::File::create(place.0.join(PRECOMPILED)).unwrap();
            file.set_len(bytes).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second))
                .unwrap();
        }
        used.fetch(copy.path()).unwrap();
        new.store(small.path()).unwrap();
        assert_eq!(
            [used, unused, new].map(|it| it.is_filled()),
            [true, false, true]
        );
    }
}
