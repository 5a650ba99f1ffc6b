//! Compiles the code that is the same for many students only once.

use std::collections::HashMap;
use std::fs;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::headers::Headers;
use super::profiles::owned;
use crate::model::{Fault, fingerprint};
use crate::runtime::compile;
use crate::runtime::sources::Sources;
use crate::runtime::stop::{Rejection, Stop};
use crate::runtime::tools::Tools;
use crate::runtime::user_cache::cache_folder;
use crate::words::Lang;

const OUTPUT: &str = "testat-output";
/// Where each student's header goes into the tests, each has objects of their own.
const MOST_BYTES: usize = 64 << 20;

/// The bytes of an object file, or else the compiler's log.
pub type Object = Result<Vec<u8>, String>;

type Slot = Arc<OnceLock<Result<Object, Fault>>>;

#[derive(Default)]
pub struct Objects {
    pub headers: Headers,
    slots: Mutex<HashMap<String, Slot>>,
    /// Of all that were made with [`Keep::InMemory`].
    bytes: AtomicUsize,
}

/// For how long an object is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// It may hold hidden tests or a student's code, which go to no place that outlasts the grading.
    InMemory,
    /// It is testat's or a framework's.
    InCache,
}

impl Objects {
    /// Compiles the `main` of `unit`. All else in that is only there to be included.
    pub fn get(
        &self,
        tools: &Tools,
        unit: &Sources,
        flags: &[String],
        keep: Keep,
    ) -> Result<Object, Fault> {
        let key = fingerprint(&(unit, flags));
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = keep == Keep::InCache || self.bytes.load(Relaxed) < MOST_BYTES;
        let slot = match has_room {
            true => Arc::clone(slots.entry(key).or_default()),
            false => slots.get(&key).cloned().unwrap_or_default(),
        };
        drop(slots);
        let make = || match keep {
            Keep::InCache => through_cache(tools, unit, flags),
            Keep::InMemory => self.compile_quickly(tools, unit, flags).inspect(|made| {
                self.bytes
                    .fetch_add(made.as_ref().map_or_else(String::len, Vec::len), Relaxed);
            }),
        };
        slot.get_or_init(make).clone()
    }

    /// If it fails with precompiled headers, a run without them decides and gives the message.
    fn compile_quickly(
        &self,
        tools: &Tools,
        unit: &Sources,
        flags: &[String],
    ) -> Result<Object, Fault> {
        let main = unit
            .files()
            .filter(|file| Some(&file.path) == unit.main.as_ref());
        let general = without_own_paths(flags);
        let headers = self
            .headers
            .flags(tools, &Vec::from_iter(main), unit, &general);
        let quick =
            headers.map(|headers| translate(tools, unit, &[&headers, flags].concat(), "-c"));
        match quick {
            Some(Ok(Ok(object))) => Ok(Ok(object)),
            _ => translate(tools, unit, flags, "-c"),
        }
    }
}

/// Where the student's files lie, and testat's own header, make no difference to the system's headers.
fn without_own_paths(flags: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut rest = flags;
    loop {
        rest = match rest {
            [option, _, others @ ..] if option == "-iquote" || option == "-idirafter" => others,
            [_, header, others @ ..] if header == "./testat_reports.h" => others,
            [flag, others @ ..] => {
                kept.push(flag.clone());
                others
            }
            [] => return kept,
        };
    }
}

/// The preprocessor's output is the key, so a framework's new version gets a new object.
fn through_cache(tools: &Tools, unit: &Sources, flags: &[String]) -> Result<Object, Fault> {
    // With `-g`, that output would name the folder, which is a new one each time.
    let plain = [flags, &owned(&["-g0"])].concat();
    let text = match translate(tools, unit, &plain, "-E")? {
        Ok(text) => text,
        refused => return Ok(refused),
    };
    let key = fingerprint(&(text, flags, &tools.toolchain.identity));
    let path = cache_folder().map(|cache| cache.join("objects").join(key));
    let stored = path.as_ref().and_then(|path| fs::read(path).ok());
    let checked = stored.as_ref().and_then(|bytes| {
        let (sum, object) = bytes.split_first_chunk::<32>()?;
        (blake3::hash(object) == *sum).then_some(object)
    });
    if let Some(object) = checked {
        return Ok(Ok(object.to_vec()));
    }
    let made = translate(tools, unit, flags, "-c")?;
    if let (Some(path), Ok(object)) = (path, &made) {
        // Without the cache, the next grading only takes longer. Half a file fails its checksum.
        let _ = path.parent().map(fs::create_dir_all);
        let _ = fs::write(
            &path,
            [blake3::hash(object).as_bytes(), &object[..]].concat(),
        );
    }
    Ok(made)
}

fn translate(
    tools: &Tools,
    unit: &Sources,
    flags: &[String],
    how_far: &str,
) -> Result<Object, Fault> {
    let compiler = &tools.language().compile[0];
    let command = owned(&[
        compiler,
        how_far,
        "{flags}",
        "{main}",
        "-I{main-folder}",
        "-I.",
        "-o",
        OUTPUT,
    ]);
    match compile::with_all_flags(tools, &command, unit, flags).map_err(as_fault)? {
        Ok(folder) => {
            let bytes = fs::read(folder.path().join(OUTPUT));
            Ok(Ok(bytes.map_err(Fault::during(
                "read what the compiler has made",
            ))?))
        }
        Err(log) => Ok(Err(log)),
    }
}

/// The student's own code has built by then, so a limit that the compiler meets now is not their doing.
pub fn as_fault(stop: Stop) -> Fault {
    match stop {
        Stop::Fault(fault) => fault,
        rejected => Fault(format!(
            "the code that tests the submission could not be built: {}",
            Lang::En.describe("finding", Rejection::from(rejected).finding)
        )),
    }
}
