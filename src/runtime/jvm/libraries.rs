//! A course's jars: seeded like a student's classes, and put on the class path.

use std::fs;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lazy_regex::regex_is_match;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::class_file::ClassFile;
use super::redirect::redirect;
use crate::model::{Fault, File, Language, MIB};
use crate::sandbox::{PrivateFolder, private_folder};
use crate::toolchain::Toolchain;

pub const NO_PROCESSORS: &str = "-proc:none";
const PROCESSOR_LIST: &str = "META-INF/services/javax.annotation.processing.Processor";
const LARGEST_CLASS: u64 = 16 * MIB;

pub fn install(toolchain: &mut Toolchain) -> Result<Option<PrivateFolder>, Fault> {
    let language = &toolchain.language;
    if language.libraries.is_empty() {
        return Ok(None);
    }
    let folder = private_folder("libraries")?;
    let mut jars = Vec::new();
    for (number, jar) in language.libraries.iter().enumerate() {
        let path = folder.path().join(format!("{number}.jar"));
        copy(&jar.bytes, &path, language.uses_support())
            .map_err(Fault::during(&format!("use the library {}", jar.path)))?;
        jars.push(path);
    }
    add_to_class_path(toolchain, jars);
    allow_annotation_processors(&mut toolchain.language, folder.path())?;
    toolchain.installations.push(folder.path().to_owned());
    Ok(Some(folder))
}

/// A jar such as Lombok's changes what the compiler makes of the code. It runs unseeded, and no student's code runs with it.
fn allow_annotation_processors(language: &mut Language, folder: &Path) -> Result<(), Fault> {
    let has_processor = |jar: &File| {
        let jar = ZipArchive::new(Cursor::new(&jar.bytes));
        jar.is_ok_and(|jar| jar.index_for_name(PROCESSOR_LIST).is_some())
    };
    if !language.libraries.iter().any(has_processor) {
        return Ok(());
    }
    let mut paths = Vec::new();
    for (number, jar) in language.libraries.iter().enumerate() {
        let path = folder.join(format!("processor-{number}.jar"));
        fs::write(&path, &jar.bytes)
            .map_err(Fault::during(&format!("use the library {}", jar.path)))?;
        paths.push(path.display().to_string());
    }
    for flag in language
        .compile
        .iter_mut()
        .filter(|flag| *flag == NO_PROCESSORS)
    {
        *flag = format!("--processor-path={}", paths.join("{path-separator}"));
    }
    Ok(())
}

pub fn add_to_class_path(toolchain: &mut Toolchain, jars: Vec<PathBuf>) {
    let language = &mut toolchain.language;
    let class_path = jars
        .iter()
        .map(|jar| format!("{{path-separator}}{}", jar.display()))
        .join("");
    // Compilers read this variable, and so does a `run` of the exercise's own that has no `-cp`.
    *language
        .env
        .entry("CLASSPATH".to_owned())
        .or_insert(".".to_owned()) += &class_path;
    let is_option =
        |argument: &String| ["-cp", "-classpath", "--class-path"].contains(&&**argument);
    if let Some(given) = language
        .run
        .iter()
        .rposition(is_option)
        .and_then(|at| language.run.get_mut(at + 1))
    {
        *given += &class_path;
    }
    toolchain.installations.extend(jars);
}

fn copy(jar: &[u8], path: &Path, is_seeded: bool) -> io::Result<()> {
    let mut original = ZipArchive::new(Cursor::new(jar))?;
    let mut copy = ZipWriter::new(io::BufWriter::new(fs::File::create(path)?));
    for index in 0..original.len() {
        let mut member = original.by_index(index)?;
        let name = member.name()?.into_owned();
        if is_seeded && name.ends_with(".class") && member.size() <= LARGEST_CLASS {
            let mut bytes = Vec::new();
            member
                .by_ref()
                .take(LARGEST_CLASS)
                .read_to_end(&mut bytes)?;
            let seeded = ClassFile::parse(&bytes).and_then(|class| redirect(&class));
            copy.start_file(
                name,
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            )?;
            copy.write_all(&seeded.unwrap_or(bytes))?;
        // A signature would not fit the changed classes.
        } else if !regex_is_match!(r"(?i)^META-INF/[^/]+\.(SF|RSA|DSA|EC)$", &name) {
            copy.raw_copy_file(member)?;
        }
    }
    copy.finish()?.flush()
}
