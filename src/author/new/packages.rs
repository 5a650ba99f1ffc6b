//! The Python packages that a new exercise has to name for its tests.

use itertools::Itertools;
use lazy_regex::regex;

use crate::model::File;
use crate::source::is_python_module;
use crate::text::file_stem;

/// Those that are always imported, and that neither Python nor the tests nor the `reference` have.
pub fn imported_by_tests(tests: &[&File], reference: &[File]) -> Vec<String> {
    let is_at_hand = |name: &str| {
        let files = tests.iter().copied().chain(reference);
        let mut parts = files.flat_map(|file| file.path.split('/'));
        is_python_module(name) || name == "pytest" || parts.any(|part| file_stem(part) == name)
    };
    let mut packages = Vec::new();
    for file in tests.iter().filter(|file| file.path.ends_with(".py")) {
        let text = file.text();
        let imports =
            regex!(r"(?m)^(?:import\s+(\w+)[\w.]*\s*(?:$|as\b|,|#)|from\s+(\w+)[\w.]*\s+import\b)");
        let names = imports
            .captures_iter(&text)
            .map(|found| found.extract::<1>().1[0]);
        // The reference may have lost the folder that was its package.
        let is_its_package = |name: &str| {
            let mut stems = reference.iter().map(|file| file_stem(&file.path));
            stems.any(|stem| {
                text.contains(&format!("{name}.{stem}"))
                    || text.contains(&format!("{name} import {stem}"))
            })
        };
        packages.extend(
            names
                .filter(|name| !is_at_hand(name) && !is_its_package(name))
                .map(str::to_owned),
        );
    }
    packages.into_iter().sorted().dedup().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_nobody_else_has_is_a_package() {
        let code = "import os, re\nimport numpy as np\nfrom calc import f\nfrom shop.cart import g
from tests.values import h\nfrom gradescope_utils.decorators import weight\ntry:\n    import yaml";
        let reference = ["calc.py", "cart.py"].map(|path| File::new(path, ""));
        let found = imported_by_tests(&[&File::new("tests/test_a.py", code)], &reference);
        assert_eq!(found, ["gradescope_utils", "numpy"]);
    }
}
