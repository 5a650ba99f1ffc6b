//! What systems, editors and build tools leave beside a program.

use std::path::Path;

use super::names;
use super::tree::Item;

const SYSTEM_FILES: [&str; 4] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
const CACHES: [&str; 4] = ["__pycache__", "node_modules", "CMakeFiles", "site-packages"];
/// Where version control, editors and other tools keep their own state.
const TOOL_STATE: &str = ".git .hg .svn .idea .vscode .vs .settings .metadata .gradle .cache \
    .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints .venv";
/// The endings of what a compiler makes.
const COMPILED: &str = "class o obj exe dll so dylib pyc pdb gch";
/// The endings of files that no build makes.
const DATA: &str = "txt csv tsv dat data in json xml pbm pgm ppm bmp";
/// Of the `TOOL_FOLDERS`, those that a person writes.
const HANDWRITTEN: [&str; 4] = ["src/test", "tests", "benches", "examples"];

/// A folder is only skipped beside the file that shows its tool: `build` may well be a package.
const TOOL_FOLDERS: [(&str, &[&str]); 9] = [
    ("pom.xml", &["target", "src/test"]),
    ("build.gradle", &["build", "bin", "src/test"]),
    ("build.gradle.kts", &["build", "bin", "src/test"]),
    ("build.xml", &["build", "dist"]),
    (
        "pyvenv.cfg",
        &[
            "bin", "Scripts", "lib", "Lib", "include", "Include", "share",
        ],
    ),
    (".classpath", &["bin"]),
    (".idea", &["out", "venv"]),
    ("Cargo.toml", &["target", "tests", "benches", "examples"]),
    (
        "CMakeLists.txt",
        &["build", "cmake-build-debug", "cmake-build-release"],
    ),
];

pub fn is_system_file(name: &str) -> bool {
    name.starts_with("._")
        || SYSTEM_FILES
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}

/// Editors' backups, caches and the state of tools. No program wants them, and they are not worth a note.
pub fn is_tools_own(name: &str) -> bool {
    is_backup(name) || is_tools_folder(name)
}

pub fn is_litter(name: &str) -> bool {
    is_system_file(name) || is_tools_own(name) || name.starts_with('.')
}

/// Whether a file may turn up just because somebody looked at an upload, or compiled it.
pub fn is_leftover(name: &str) -> bool {
    is_system_file(name) || is_backup(name) || is_compiled(name) || name == "a.out"
}

fn is_backup(name: &str) -> bool {
    name.starts_with("~$") || name.ends_with('~')
}

pub fn is_compiled(name: &str) -> bool {
    let extension = names::extension(name);
    COMPILED.split(' ').any(|known| known == extension)
}

/// Whether the folder with this name holds a tool's own state.
pub fn is_tools_folder(name: &str) -> bool {
    is_system_file(name)
        || CACHES.contains(&name)
        || TOOL_STATE.split(' ').any(|known| known == name)
}

/// Whether a build tool has filled the folder with this name, which lies among these `neighbours`.
pub fn is_output_folder(name: &str, neighbours: &[Item]) -> bool {
    !is_handwritten(name) && tool_folders(neighbours).any(|folder| folder == name)
}

pub fn is_handwritten(folder: &str) -> bool {
    HANDWRITTEN
        .iter()
        .any(|name| Path::new(folder).ends_with(name))
}

/// An IDE starts a program in its output folder, so students put their data files there.
pub fn is_data_among_output(item: &Item) -> bool {
    let extension = names::extension(&item.name);
    let is_data = DATA.split(' ').any(|known| known == extension);
    is_data
        && item.folder().is_none()
        && !item.name.starts_with("CMake")
        && item.name != "compile_commands.json"
}

/// The folders, seen from where `items` lie, that hold no part of the program.
pub fn tool_folders(items: &[Item]) -> impl Iterator<Item = &'static str> {
    TOOL_FOLDERS
        .iter()
        .filter(|(sign, _)| items.iter().any(|item| item.name == *sign))
        .flat_map(|(_, folders)| folders.iter().copied())
}

/// A Python environment holds thousands of source files, under any name.
pub fn is_environment(items: &[Item]) -> bool {
    items.iter().any(|item| item.name == "pyvenv.cfg")
}
