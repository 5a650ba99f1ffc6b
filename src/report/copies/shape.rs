//! A hash of each file in which every name that the program declares is only a number.
//!
//! The names of libraries stay, so `min` is not `max`.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::pieces::{Name, Piece, Pieces, TOP};
use crate::model::{Shape, SourceText};
use crate::text::file_stem;

/// Digits of a hash. They are enough that no two files of a class have the same by chance.
const HASH_LENGTH: usize = 24;

/// For the files of one program.
pub fn add_shapes(files: &mut [SourceText]) {
    let shapes = shapes(files);
    for (file, shape) in files.iter_mut().zip(shapes) {
        file.shape = Some(shape);
    }
}

pub fn shapes(files: &[SourceText]) -> Vec<Shape> {
    let stored: Option<Vec<Shape>> = files.iter().map(|file| file.shape.clone()).collect();
    stored.unwrap_or_else(|| work_out(files))
}

fn work_out(files: &[SourceText]) -> Vec<Shape> {
    let all = files.iter().map(|file| Pieces::of(file, files));
    let all = all.collect_vec();
    let declared = all.iter().flat_map(|pieces| &pieces.declared).copied();
    let modules = files.iter().map(|file| Name {
        text: file_stem(&file.path),
        scope: TOP,
        is_method: false,
    });
    // A file of the name `sum.py` declares nothing for itself.
    let modules = modules.filter(|_| files.len() > 1);
    let shared = declared.filter(|name| name.scope == TOP).chain(modules);
    let shared: HashSet<Name> = shared.collect();
    all.iter().map(|pieces| shape(pieces, &shared)).collect()
}

/// What the pieces so far make of the next name.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Anything,
    LibrarysName,
    /// A dot after the name of a library, as in `System.`.
    LibrarysDot,
    Dot,
}

fn shape(pieces: &Pieces, shared: &HashSet<Name>) -> Shape {
    let mut hasher = blake3::Hasher::new();
    let mut numbers = HashMap::new();
    let mut length = 0;
    let mut before = Before::Anything;
    for piece in &pieces.all {
        match piece {
            Piece::Fixed(text) => {
                hasher.update(text.as_bytes()).update(b"\n");
                length += usize::from(!"(){};,.:".contains(&**text));
                before = match (&**text, before) {
                    ("." | "->" | "::", Before::LibrarysName) => Before::LibrarysDot,
                    (".", _) => Before::Dot,
                    _ => Before::Anything,
                };
            }
            Piece::Name(name) => {
                let declaration = declaration_of(*name, before, pieces, shared);
                let next = numbers.len();
                match declaration {
                    Some(own) => hasher.update(&numbers.entry(own).or_insert(next).to_le_bytes()),
                    None => hasher.update(name.text.as_bytes()).update(b"\n"),
                };
                length += 1;
                before = declaration.map_or(Before::LibrarysName, |_| Before::Anything);
            }
        }
    }
    Shape {
        hash: hasher.finalize().to_hex()[..HASH_LENGTH].to_owned(),
        length,
    }
}

/// `None` if the name is a library's.
fn declaration_of<'a>(
    name: Name<'a>,
    before: Before,
    pieces: &Pieces<'a>,
    shared: &HashSet<Name<'a>>,
) -> Option<Name<'a>> {
    let innermost = match before {
        Before::LibrarysDot => return None,
        Before::Dot => TOP,
        Before::Anything | Before::LibrarysName => name.scope,
    };
    let mut candidates = pieces
        .scopes_from(innermost)
        .map(|scope| Name { scope, ..name });
    candidates.find(|own| pieces.declared.contains(own) || shared.contains(own))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape_of(path: &str, text: &str) -> Shape {
        let file = SourceText {
            path: path.to_owned(),
            text: text.to_owned(),
            shape: None,
        };
        shapes(&[file]).remove(0)
    }

    #[test]
    fn comments_layout_and_names_make_no_difference() {
        let pairs = [
            (
                "A.java",
                "class A { int f() { Scanner r = new Scanner(System.in); int n = r.nextInt(); return n; } }",
                "package x; import a.B;\nclass B { // mine\n int in() { Scanner in = new Scanner(System.in);\n int out = in.nextInt(); return out; } }",
            ),
            (
                "A.java",
                "class A { void f(int[] a) { for (int i = 0; i < a.length; i++) g(i); for (int i = 0; i < 2; i++) g(i); } }",
                "class A { void f(int[] b) { for (int length = 0; length < b.length; length++) { g(length); } for (int k = 0; k < 2; k++) g(k); } }",
            ),
            (
                "a.py",
                "class A:\n    def f(self, n):\n        self.x = n\n        print(f'{n}', end='')",
                "class B:\n\t'Mine.'\n\tdef match(me, end):  # so\n\t\tme.type = end\n\t\tprint(f\"{end}\", end=\"\")",
            ),
            (
                "a.c",
                "#define N 3\nstruct p { int x; }; int f(struct p *a) { int b = N; return a->x + b; }",
                "#define M  3 // so\nstruct q { int y; }; int g(struct q *class) { int new = M; return class->y + new; }",
            ),
            (
                "a.cpp",
                "int f(int &a) { int b; std::cin >> b; return a + b; }",
                "int f(int &final) { int cin; std::cin >> cin; return final + cin; }",
            ),
            (
                "a.rs",
                "fn f(a: i32) { let b = a; println!(\"{b} {}\", a); }",
                "fn g(double: i32) { let new = double; println!(\"{new} {}\", double); }",
            ),
            ("a.rb", "a = 1; puts a", "import = 1; puts import # so"),
        ];
        for (path, one, other) in pairs {
            assert_eq!(shape_of(path, one), shape_of(path, other), "{other}");
        }
    }

    #[test]
    fn all_else_does() {
        let pairs = [
            ("a.py", "print(min(1, 2))", "print(max(1, 2))"),
            ("a.py", "a = 1; b = 2; f(a)", "a = 1; b = 2; f(b)"),
            ("a.py", "if a:\n  f()\n  g()", "if a:\n  f()\ng()"),
            ("a.py", "print(f'a{1}')", "print(f'b{1}')"),
            (
                "a.py",
                "if a:\n if b: f()\n else: g()",
                "if a:\n if b: f()\nelse: g()",
            ),
            (
                "A.java",
                "class A { int a = Math.min(1, 2); }",
                "class A { int a = Math.max(1, 2); }",
            ),
            ("a.c", "int f() { return 1; }", "long f() { return 1; }"),
        ];
        for (path, one, other) in pairs {
            assert_ne!(shape_of(path, one), shape_of(path, other), "{other}");
        }
    }

    #[test]
    fn fuzzing_shapes_ignores_a_comment_in_front() {
        let samples = ["class A { int f(int é) { if (é > 0) { return a.b; } } }"];
        crate::fuzz::fuzz_text(&samples, |text| {
            let commented = format!("/* so */{text}");
            let [plain, commented] = [text, &commented].map(|text| shape_of("a.go", text));
            assert_eq!(plain, commented);
            for path in ["A.java", "a.py", "a.c", "a.rs"] {
                assert!(shape_of(path, text).length <= text.len());
            }
        });
    }
}
