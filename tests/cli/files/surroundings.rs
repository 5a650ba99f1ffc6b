use std::io::Write;

use super::*;
use crate::classes::{grade, result};

#[test]
fn dotfiles_pictures_archives_and_empty_folders_lie_where_they_lay() {
    let desk = Desk::with_exercise(HELLO);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(b"hello").unwrap();
    let programs = [
        ("dot", "print(open('.config').read())"),
        (
            "empty",
            "open('saves/log.txt', 'w').write('x')\nprint('hello')",
        ),
        (
            "gz",
            "import gzip\nprint(gzip.open('f.txt.gz', 'rt').read())",
        ),
        (
            "pictures",
            "import os\nprint(*(name[:-4] for name in os.listdir('img')))",
        ),
    ];
    for (student, code) in programs {
        desk.write(&format!("class/{student}/p.py"), code);
    }
    desk.write("class/dot/.config", "hello")
        .write("class/gz/f.txt.gz", packed.finish().unwrap())
        .write("class/pictures/img/hello.png", "");
    std::fs::create_dir(desk.path("class/empty/saves")).unwrap();
    grade(&desk).success();
    for (student, _) in programs {
        let result = result(&desk, student);
        assert_eq!(result["points"], 1, "{result:#}");
        assert!(result["notes"].as_array().unwrap().is_empty(), "{result:#}");
    }
}

#[test]
fn a_path_that_leads_up_finds_its_file() {
    let c = "#include <stdio.h>\nint main(void) { char w[9]; fscanf(fopen(\"../f.txt\", \"r\"), \"%8s\", w); puts(w); }";
    let java = "package a; class M { public static void main(String[] x) throws Exception { System.out.println(java.nio.file.Files.readString(java.nio.file.Path.of(\"../f.txt\"))); } }";
    for program in [
        ("src/p.py", "print(open('../f.txt').read())"),
        (
            "src/p.py",
            "import pathlib\nprint((pathlib.Path(__file__).parent.parent / 'f.txt').read_text())",
        ),
        ("src/a/M.java", java),
        ("src/p.c", c),
        // CLion starts it in a folder beside the source.
        ("p.c", c),
    ] {
        check(HELLO, &[program, ("f.txt", "hello")]).assert_passed();
    }
}

#[test]
fn a_program_may_write_beside_itself_and_each_case_starts_afresh() {
    let code = "import os\ndef count():\n    path = os.path.join(os.path.dirname(__file__), 'count.txt')\n    open(path, 'a').write('x')\n    return open(path).read()\nif __name__ == '__main__': print(count())";
    let toml = "[language.python]\n[[case]]\nname = 'a'\nstdout = 'ox'\n[[case]]\nname = 'b'\nargs = 'again'\nstdout = 'ox'\nwrites = { 'new.txt' = '' }\n[[case]]\nname = 'c'\ncalls = [{ call = 'count()', returns = 'ox' }]";
    let code = format!("{code}; open('new.txt', 'w')");
    check(
        toml,
        &[
            ("app/main.py", &code),
            ("app/count.txt", "o"),
            ("README.md", ""),
        ],
    )
    .assert_passed();
}

#[test]
fn data_in_the_folder_where_an_ide_starts_the_program_is_found() {
    let desk = Desk::with_exercise(HELLO);
    let c = "#include <stdio.h>\nint main(void) { char w[9]; fscanf(fopen(\"f.txt\", \"r\"), \"%8s\", w); puts(w); }";
    write_all(
        &desk,
        "class/clion",
        &[
            ("CMakeLists.txt", ""),
            ("main.c", c),
            ("cmake-build-debug/f.txt", "hello"),
        ],
    );
    write_all(
        &desk,
        "class/elsewhere",
        &[("src/main.c", c), ("inputs/f.txt", "hello")],
    );
    grade(&desk).success();
    assert_eq!(result(&desk, "clion")["points"], 1);
    assert_eq!(
        result(&desk, "elsewhere")["cases"][0]["finding"]["files"][0],
        "inputs/f.txt"
    );
}

#[test]
fn a_file_from_a_folder_further_out_costs_no_point() {
    let code = "import os\nprint('old notes' if os.path.exists('notes.txt') else 'hello')";
    let program = ("week7/main.py", code);
    check(HELLO, &[program, ("notes.txt", "")]).assert_all("needs-review", "without notes.txt");
    check(HELLO, &[program, ("week7/notes.txt", "")]).assert_all("wrong-output", "old notes");
}

#[test]
fn an_order_that_depends_on_the_computer_costs_no_point() {
    let toml = "[[case]]\nname = 'a'\nstdout = 'A B'";
    let listing = "import os\nos.listdir()\nprint('B A')";
    check(toml, &[("main.py", listing)]).assert_all("needs-review", "only the order");
    let java = |key: &str, output: &str| {
        let code = format!(
            "class Main {{ enum Day {{}} java.util.HashSet<{key}> seen; \
             public static void main(String[] a) {{ System.out.println(\"{output}\"); }} }}"
        );
        check(toml, &[("Main.java", &code)])
    };
    java("Day", "B A").assert_all("needs-review", "only the order");
    java("Day", "B C").assert_all("wrong-output", "B C");
    java("String", "B A").assert_all("wrong-output", "B A");
}

#[test]
fn a_folder_that_holds_only_sources_can_be_written_to() {
    let code = "open('src/log.txt', 'w'), open('../lib/log.txt', 'w')\nprint('hello')";
    check(HELLO, &[("src/main.py", code), ("lib/unused.py", "")]).assert_passed();
}

#[test]
fn a_program_may_read_its_own_source() {
    let c = "/*hello*/\n#include <stdio.h>\nint main(void) { char w[9]; fscanf(fopen(\"self.c\", \"r\"), \"/*%5s\", w); puts(w); }";
    check(HELLO, &[("self.c", c)]).assert_passed();
}

#[test]
fn a_listing_has_no_sources_and_the_mark_is_open_if_it_should_have() {
    let files = [
        ("main.py", "import os\nprint(sorted(os.listdir()))"),
        ("f.txt", ""),
    ];
    let expecting = |listing: &str| format!("[[case]]\nname = 'a'\nstdout = \"{listing}\"");
    check(&expecting("['f.txt']"), &files).assert_passed();
    check(&expecting("['f.txt', 'main.py']"), &files).assert_all("needs-review", "*.py");
    check(&expecting("[]"), &files).assert_all("wrong-output", "f.txt");
}

#[test]
fn a_wrong_data_file_fails_as_it_does_at_home() {
    let code = "import os\nprint(open('f.txt').read() if os.path.exists('f.txt') else 'hello')";
    check(HELLO, &[("p.py", code), ("f.txt", "wrong")]).assert_all("wrong-output", "wrong");
}

#[test]
fn a_needed_file_that_is_past_the_limit_leaves_the_mark_open() {
    let desk = Desk::with_exercise(HELLO);
    desk.write("submission/p.py", "print(open('big.txt').read(5))")
        .write("submission/big.txt", "hello".repeat(4 << 20));
    desk.check().assert_all("needs-review", "big.txt");
}
