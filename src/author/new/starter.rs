//! The files of a new exercise.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use lazy_regex::{Lazy, Regex, lazy_regex};
use walkdir::WalkDir;

use super::packages;
use crate::document::Invalid;
use crate::exercise::{SOLUTIONS_FOLDER, bundled_files, bundled_names, helpers, pair_name};
use crate::intake;
use crate::model::{EXERCISE_FILE, File, Finding, MIB, Submission, Syntax, show_size};
use crate::project::{Brief, Candidate, Project};
use crate::source::{common_folder, folders_around};
use crate::text::file_name;
use crate::toolchain::built_in_languages;
use crate::words::Lang;

const SCHEMA_FILE: &str = "exercise.schema.json";
const SCHEMA: &str = include_str!("../../../docs/exercise.schema.json");
const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 256 * MIB;

static OUTPUT_NAME: Lazy<Regex> = lazy_regex!(r"^(output|expected)[-_ ]?\d*\.txt$");

const SAMPLE_CASE: &str = r#"
[[case]]
name = "sum"
stdin = "2 3\n"
stdout = "5\n"
hint = "Print the sum of the two numbers, and nothing else."
"#;
const CASE_TO_RECORD: &str = r#"
# Give each case its input. `testat record` fills in what the reference prints.
[[case]]
name = "first"
stdin = ""
"#;

/// What the author already has.
#[derive(Default)]
pub struct Material {
    pub reference: Option<PathBuf>,
    pub inputs: Vec<PathBuf>,
    pub pairs: Option<PathBuf>,
    /// Test files, or folders of them.
    pub suites: Vec<PathBuf>,
}

impl Material {
    /// For each path, what `source` is to name, and the files under their paths in the exercise.
    ///
    /// Tests may import each other or find files by their own place, so they keep the place that they have in the project.
    fn read_suites(&self) -> Result<Vec<(String, Vec<File>)>, Invalid> {
        let whole = |path: &PathBuf| path.canonicalize().unwrap_or(path.clone());
        let paths = Vec::from_iter(self.suites.iter().map(whole));
        let reference = self.reference.as_ref().map(whole);
        let top = project_folder(&paths, reference.as_deref());
        let read = |(typed, path): (&PathBuf, &PathBuf)| {
            let mut files = read_all(typed)?;
            files.retain(|file| !file.path.contains("__pycache__/"));
            let inside = path.strip_prefix(top).unwrap_or(path);
            let mut source = inside.to_string_lossy().replace('\\', "/");
            let first = source.split('/').next().unwrap_or_default();
            let has_inputs = self.pairs.is_some() || !self.inputs.is_empty();
            let is_taken = first == "reference" || (first == "data" && has_inputs);
            if is_taken || (path.is_file() && first == source && has_packages(&files)) {
                source.insert_str(0, "tests/");
            }
            let placed = |file: File| match path.is_dir() {
                true => File::new(format!("{source}/{}", file.path), file.bytes),
                false => File::new(&source, file.bytes),
            };
            let files = files.into_iter().map(placed).collect();
            Ok((source, files))
        };
        self.suites.iter().zip(&paths).map(read).collect()
    }

    pub fn files(&self, title: &str) -> Result<Vec<File>, Invalid> {
        let mut toml = format!("title = {}\n", toml_edit::Value::from(title));
        let data = match &self.pairs {
            Some(folder) => pairs(folder)?,
            None => inputs(&self.inputs)?,
        };
        if !data.is_empty() {
            toml += "pairs = \"data\"\n";
        }
        let suites = self.read_suites()?;
        // A suite's tests share a process, and each gets its turn.
        if suites.is_empty() {
            toml +=
                "# This makes endless loops cheaper to grade, but skipped cases earn no points:\n";
            toml += "# skip-after-timeouts = 3\n";
        }
        let needs_main = suites.is_empty() || !data.is_empty();
        let reference = self
            .reference
            .as_deref()
            .map(|path| read_program(path, needs_main))
            .transpose()?;
        if let Some(reference) = &reference {
            let tests = suites.iter().flat_map(|(_, files)| files);
            toml += &format!(
                "reference = \"reference\"\n{}",
                language_table(reference, tests)
            );
        }
        // They make one suite, so that they can share helpers and data. Only Python's tests can't join Java's.
        let has_java = suites.iter().any(|(_, files)| has_packages(files));
        let is_python = |files: &[File]| {
            !has_packages(files) && files.iter().any(|file| file.path.ends_with(".py"))
        };
        for is_apart in [false, true] {
            let own = suites
                .iter()
                .filter(|(_, files)| (has_java && is_python(files)) == is_apart);
            let source: toml_edit::Array = own.map(|(source, _)| source).collect();
            if !source.is_empty() {
                toml += &format!("\n[[suite]]\nsource = {source}\n");
            }
        }
        if data.is_empty() && suites.is_empty() {
            toml += if reference.is_some() {
                CASE_TO_RECORD
            } else {
                SAMPLE_CASE
            };
        }
        let sources = reference.map(|program| program.files).unwrap_or_default();
        let files = below("data", data)
            .chain(suites.into_iter().flat_map(|(_, files)| files))
            .chain(below("reference", sources));
        Ok(files.chain(exercise_files(&toml)).collect())
    }
}

/// A bundled exercise, with its solutions moved into its own folder.
pub fn copy_of(name: &str) -> Result<Vec<File>, Invalid> {
    if !bundled_names().contains(&name) {
        let names = bundled_names().join(", ");
        return Err(Invalid::file(
            name,
            format!("the bundled exercises are {names}"),
        ));
    }
    let solutions = format!("{SOLUTIONS_FOLDER}{name}");
    let (toml, mut files): (Vec<File>, Vec<File>) = bundled_files(name, "")
        .into_iter()
        .partition(|file| file.path == EXERCISE_FILE);
    files.extend(below("solutions", bundled_files(name, &solutions)));
    files.extend(exercise_files(
        &toml[0].text().replace(&solutions, "solutions"),
    ));
    Ok(files)
}

fn exercise_files(toml: &str) -> [File; 2] {
    let toml = format!("#:schema ./{SCHEMA_FILE}\n{toml}");
    [(SCHEMA_FILE, SCHEMA), (EXERCISE_FILE, &toml)].map(|(path, text)| File::new(path, text))
}

fn below(folder: &str, files: Vec<File>) -> impl Iterator<Item = File> {
    files
        .into_iter()
        .map(move |file| File::new(format!("{folder}/{}", file.path), file.bytes))
}

struct Program {
    files: Vec<File>,
    language: String,
    /// The built-in helpers that it uses.
    helpers: Vec<String>,
}

/// Empty unless the reference needs a helper, or the `tests` need a package.
fn language_table<'a>(reference: &'a Program, tests: impl Iterator<Item = &'a File>) -> String {
    let packages = packages::imported_by_tests(&Vec::from_iter(tests), &reference.files);
    let keys = [("provide", &reference.helpers), ("packages", &packages)];
    let keys = keys.into_iter().filter(|(_, values)| !values.is_empty());
    let lines =
        keys.map(|(key, values)| format!("{key} = {}\n", toml_edit::Array::from_iter(values)));
    match String::from_iter(lines) {
        lines if lines.is_empty() => lines,
        lines => format!("\n[language.{}]\n{lines}", reference.language),
    }
}

fn read_program(path: &Path, needs_main: bool) -> Result<Program, Invalid> {
    let invalid = |cause: String| Invalid::file(&path.to_string_lossy(), cause);
    let unusable = |finding| invalid(Lang::En.describe("finding", finding));
    let languages = built_in_languages();
    let entry =
        intake::single(path).map_err(|_| invalid("there is no such file or folder".to_owned()))?;
    let briefs = [Brief::of_languages(languages, needs_main)];
    let upload = entry.open(&|name| briefs[0].takes(name), &HashSet::new());
    let upload = upload.map_err(|cause| unusable(Finding::Unusable(cause)))?;
    let program = files_of(&upload);
    let project = Project::new(&briefs, 0, upload, &[]);
    let Candidate {
        language, sources, ..
    } = project.only_candidate().map_err(unusable)?;
    let language = &languages[language];
    let needed = helpers()
        .into_iter()
        .filter(|helper| language.reads(&helper.path) && needs(&sources.own, helper));
    Ok(Program {
        files: program,
        language: language.name.clone(),
        helpers: needed.map(|helper| helper.path).collect(),
    })
}

/// Without hidden files, and without the folders that all of them lie in.
fn files_of(upload: &Submission) -> Vec<File> {
    let is_visible = |file: &&File| !file_name(&file.path).starts_with('.');
    let files = upload.files.iter().chain(&upload.data).filter(is_visible);
    let is_package = |folder: &str| {
        files
            .clone()
            .any(|file| file.path == format!("{folder}__init__.py"))
    };
    let common = common_folder(files.clone().map(|file| file.path.as_str()));
    let wrapper = folders_around(common)
        .find(|folder| !is_package(folder))
        .unwrap_or_default();
    let inside = |file: &File| File::new(&file.path[wrapper.len()..], file.bytes.clone());
    files
        .map(inside)
        .filter(|file| !file.path.is_empty())
        .collect()
}

/// Whether the sources name `helper`, and have no other file in its place.
fn needs(sources: &[File], helper: &File) -> bool {
    let stem = helper.path.split('.').next().unwrap_or_default();
    let name =
        Regex::new(&format!(r"\b{stem}(\.\w|::|;| import)")).expect("a helper's name is a word");
    let is_other = |file: &File| file.path.ends_with(&helper.path) && file.bytes != helper.bytes;
    sources.iter().any(|file| name.is_match(&file.text())) && !sources.iter().any(is_other)
}

/// The `reference` if it holds all the `tests`. Otherwise the nearest folder that does, and is not just their own.
fn project_folder<'a>(tests: &'a [PathBuf], reference: Option<&'a Path>) -> &'a Path {
    let holds_all = |folder: &&Path| {
        tests
            .iter()
            .all(|path| path.starts_with(folder) && path != folder)
    };
    let is_of_tests = |folder: &Path| folder.ends_with("test") || folder.ends_with("tests");
    let around = tests.iter().take(1).flat_map(|path| path.ancestors());
    let nearest = around.filter(holds_all).find(|folder| !is_of_tests(folder));
    reference
        .filter(holds_all)
        .or(nearest)
        .unwrap_or(Path::new(""))
}

/// Whether any is in a language in which a file's package, and not its folder, says where it belongs.
fn has_packages(files: &[File]) -> bool {
    let languages = built_in_languages().iter();
    let mut languages =
        languages.filter(|language| language.syntax.is_some_and(Syntax::is_typed_by_classes));
    languages.any(|language| files.iter().any(|file| language.is_source(&file.path)))
}

fn pairs(folder: &Path) -> Result<Vec<File>, Invalid> {
    let mut files = read_all(folder)?;
    files.retain(|file| pair_name("", &format!("/{}", file.path)).is_some());
    if files.is_empty() {
        let cause = "it holds no NAME.in with NAME.out or NAME.ans, and no NAME.i1 with NAME.o1";
        return Err(Invalid::file(&folder.to_string_lossy(), cause));
    }
    Ok(files)
}

/// `small.txt` becomes `small.in`.
fn inputs(paths: &[PathBuf]) -> Result<Vec<File>, Invalid> {
    let mut by_name = BTreeMap::new();
    for path in paths {
        let invalid = |cause: String| Invalid::file(&path.to_string_lossy(), cause);
        for File { path, bytes } in read_all(path)? {
            let (stem, extension) = path.rsplit_once('.').unwrap_or((&path, ""));
            let own_name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
            if own_name.split('.').next() == Some("readme")
                || own_name.ends_with('~')
                || extension == "bak"
            {
                continue;
            }
            let as_pair = pair_name("", &format!("/{path}"));
            if OUTPUT_NAME.is_match(&own_name)
                || as_pair.is_some() && !extension.starts_with(['i', 'I'])
            {
                return Err(invalid(format!(
                    "{path} looks like expected output; --pairs takes that, as NAME.out"
                )));
            }
            let name = match as_pair {
                Some(name) => name,
                None if extension.bytes().all(|byte| byte.is_ascii_alphabetic()) => stem.to_owned(),
                None => path.clone(),
            };
            if by_name.insert(format!("{name}.in"), bytes).is_some() {
                return Err(invalid(format!("two inputs would be called `{name}`")));
            }
        }
    }
    Ok(by_name
        .into_iter()
        .map(|(path, bytes)| File { path, bytes })
        .collect())
}

/// A file, or the visible files below a folder.
fn read_all(root: &Path) -> Result<Vec<File>, Invalid> {
    let invalid = |cause: &dyn std::fmt::Display| Invalid::file(&root.to_string_lossy(), cause);
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let visible = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    let mut files = Vec::new();
    let mut size = 0;
    for (index, entry) in visible.enumerate() {
        let entry = entry.map_err(|error| invalid(&error))?;
        size += entry.metadata().map_err(|error| invalid(&error))?.len();
        if index > MOST_FILES || size > MOST_BYTES {
            return Err(invalid(&format!(
                "it holds over {MOST_FILES} files or {}",
                show_size(MOST_BYTES)
            )));
        }
        if entry.file_type().is_file() {
            let parts: Vec<_> = entry
                .path()
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            files.push(File::new(
                parts[parts.len() - entry.depth().max(1)..].join("/"),
                fs::read(entry.path()).map_err(|error| invalid(&error))?,
            ));
        }
    }
    if files.is_empty() {
        return Err(invalid(&"it holds no files"));
    }
    Ok(files)
}
