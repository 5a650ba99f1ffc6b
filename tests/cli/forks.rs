//! Forking a started Python and precompiling C++ headers never change a result.

use serde_json::Value;
use walkdir::WalkDir;

use crate::fast_path::{GAMES, assert_same_as_fresh};
use crate::support::{Desk, Graded, column, named, repo};

/// No program prints what is expected here, so the results hold all that each one printed.
const REVEALING: &str = r#"
    limits = { time = "1s", memory = "64 MiB", output = "100 KiB" }
    case = [
        { name = "first", stdin = "0\nzwei ä\n", args = ["a b", ""], stdout = "?" },
        { name = "second", stdin = "3\ntwo\n", feed = "lines", stdout = "?" },
        { name = "third", stdin = "5\n", stdin-open = true, stdout = "?" },
    ]"#;

const HELPERS: &str =
    "language.cpp.provide = ['zufall.h']\nlanguage.python.provide = ['zufall.py']";

/// These have to run in a fork.
const FORKED: &[(&str, &str)] = &[
    (
        "main-module",
        "import sys\nprint(__name__, sorted(globals()), __doc__, __package__, [globals()[f'__{name}__'] for name in ('spec', 'file')])\nprint(type(__loader__), type(__builtins__), sys.argv, vars(sys)['path'][0], sys.flags)",
    ),
    (
        "docstring",
        "'''Mine.'''\nx: int = 1\nprint(__doc__, __annotations__)",
    ),
    (
        "changed-module",
        "import math, sys\nprint(getattr(math, 'seen', 0))\nmath.seen = sys.argv",
    ),
    (
        "environment",
        "import os\nprint(sorted(os.environ), os.environ['TESTAT_SEED'])\nos.environ['MINE'] = '1'",
    ),
    (
        "chance",
        "import random\nprint(random.random(), random.sample(range(99), 5), random.Random().random())",
    ),
    (
        "own-seed",
        "import random, time\nrandom.seed(time.time())\nprint(random.random())",
    ),
    (
        "hash-order",
        "print({'a', 'b', 'c', 'word', 1.5, (1, 'x')}, set('mastermind'))",
    ),
    (
        "streams",
        "import sys\nfor s in sys.stdin, sys.stdout, sys.stderr:\n    print(s.encoding, s.errors, s.line_buffering, s.write_through, s.readable(), s.name, s.mode, s.isatty(), type(s.buffer))",
    ),
    ("reading", "print(input('? '), input('? '), input('? '))"),
    ("reading-all", "import sys\nprint(sys.stdin.buffer.read())"),
    (
        "left-files",
        "import os\nprint(os.listdir('.'))\nos.mkdir('d')\nopen('d/x', 'w').write('x')",
    ),
    ("descriptors", "print(open('x', 'w').fileno())"),
    (
        "unclosed-stdout",
        "out = open(1, 'w', closefd=False)\ndef f():\n    out.write('late')\nf()",
    ),
    (
        "closed-stdout",
        "import sys\nprint('a')\nsys.stdout.close()",
    ),
    (
        "replaced-stdout",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('late')",
    ),
    (
        "open-generator",
        "def g():\n    try:\n        yield 1\n    finally:\n        print('closed')\nit = g()\nnext(it)",
    ),
    (
        "recursion-depth",
        "import sys\ndef down(n):\n    try:\n        return down(n + 1)\n    except RecursionError:\n        return n\nprint(down(0), sys.getrecursionlimit())\nsys.setrecursionlimit(3000)\nprint(down(0))",
    ),
    ("endless-recursion", "def down():\n    down()\ndown()"),
    ("exit-code", "import sys\nprint('a', end='')\nsys.exit(3)"),
    ("exit-nothing", "print('a')\nexit()"),
    ("exit-text", "import sys\nsys.exit('Bye')"),
    ("exit-negative", "raise SystemExit(-1)"),
    ("exit-at-once", "import os\nprint('lost')\nos._exit(0)"),
    (
        "exception",
        "def f():\n    try:\n        int('x')\n    except ValueError as e:\n        raise KeyError(1) from e\nf()",
    ),
    ("misspelt-name", "count = 1\nprint(cuont)"),
    ("warning", "import sys\nprint(1 is 1)\nsys.exit(1)"),
    (
        "records",
        "from dataclasses import dataclass\nfrom enum import Enum\n@dataclass\nclass P:\n    x: 'int'\nprint(P(1), P, Enum('E', 'A').A)",
    ),
    (
        "own-module/main",
        "import helper\nprint(helper.count(), helper.__name__, helper)\nhelper.fail()",
    ),
    (
        "own-module/helper",
        "print('loaded')\nseen = []\ndef count():\n    seen.append(1)\n    return len(seen)\ndef fail():\n    1 / 0",
    ),
];

/// These could tell a fork from a new process.
const NEW: &[(&str, &str)] = &[
    ("atexit", "import atexit\natexit.register(print, 'bye')"),
    (
        "threads",
        "import threading\nthreading.Timer(0.01, print, ['late']).start()",
    ),
    ("import-main", "import __main__\nprint(__main__.__file__)"),
    ("loaded-modules", "import sys\nprint(sorted(sys.modules))"),
    ("missing-module", "import os\nimport no_such_module"),
    (
        "stack",
        "import traceback\nprint(len(traceback.extract_stack()))",
    ),
    (
        "finaliser",
        "class A:\n    def __del__(self):\n        print('gone')\na = A()",
    ),
    ("address", "class A:\n    pass\nprint(A())"),
    (
        "set-of-objects",
        "class A:\n    def __init__(self, n):\n        self.n = n\nprint(sorted(a.n for a in {A(n) for n in range(9)}))",
    ),
    (
        "early-urandom",
        "import os\nprint(os.urandom(4))\nimport random\nprint(random.random())",
    ),
    ("interrupt", "raise KeyboardInterrupt"),
    ("flood", "while True:\n    print('x' * 99)"),
    ("half-the-memory", "print(len(b'x' * (40 << 20)))"),
    (
        "shadowing/main",
        "import bisect, random\nprint(random.random())",
    ),
    ("shadowing/bisect", "print('mine')\nbisect = None"),
];

fn probes() -> Desk {
    let desk = Desk::with_exercise(&format!("{REVEALING}\nlanguage.python.main = 'main.py'"));
    for (route, programs) in [("forked", FORKED), ("new", NEW)] {
        for (name, code) in programs {
            let file = if name.contains('/') { "" } else { "/main" };
            desk.write(&format!("class/{route}-{name}{file}.py"), code);
        }
    }
    desk
}

#[test]
fn programs_that_probe_the_fork_give_the_same_results() {
    let fast = assert_same_as_fresh(&probes(), "exercise", None);
    assert_eq!(column(&fast, "id").len(), FORKED.len() + NEW.len() - 2);
    for submission in fast.as_array().unwrap() {
        let id = submission["id"].as_str().unwrap();
        for case in submission["cases"].as_array().unwrap() {
            let is_forked = case["usage"]["forked"] == true;
            assert_eq!(is_forked, id.starts_with("forked-"), "{id}: {case:#}");
        }
    }
}

#[test]
fn calls_and_files_work_in_a_fork() {
    let desk = Desk::with_exercise(
        "case = [
            { name = 'one', calls = [{ call = 'count(1)', returns = 1 }] },
            { name = 'two', calls = [{ call = 'count(2)', returns = 1 }] },
            { name = 'in', files = { 'a.txt' = 'a' }, writes = { 'b.txt' = 'a.txt' } },
            { name = 'gone', writes = { 'b.txt' = 'none' } },
        ]",
    );
    let code = "import os\nseen = []\ndef count(n):\n    seen.append(n)\n    return len(seen)\nif __name__ == '__main__':\n    names = ' '.join(os.listdir('.'))\n    open('b.txt', 'w').write(names or 'none')";
    desk.write("class/a/main.py", code);
    let fast = assert_same_as_fresh(&desk, "exercise", None);
    for case in fast[0]["cases"].as_array().unwrap() {
        assert!(
            case["verdict"] == "passed" && case["usage"]["forked"] == true,
            "{case:#}"
        );
    }
}

/// The samples that try to escape need a scene around them, and get it in `sandbox::misbehaving`.
#[test]
#[ignore = "exhaustive"]
fn all_python_and_cpp_samples_give_the_same_results() {
    let desk = Desk::with_exercise(&format!(
        "limits = {{ time = '500ms', memory = '64 MiB', scratch = '2 MiB' }}\n{HELPERS}\n{GAMES}"
    ));
    let folders = ["tests/samples", "reference", "benches"].map(repo);
    let files = folders.iter().flat_map(WalkDir::new).map(Result::unwrap);
    let is_sample = |name: &str| name.ends_with(".py") || name.ends_with(".cpp");
    let files = files.filter(|it| {
        it.path()
            .to_str()
            .is_some_and(|it| is_sample(it) && !it.contains("escapes"))
    });
    for (number, file) in files.enumerate() {
        let name = file.file_name().to_str().unwrap();
        desk.write(
            &format!("class/s{number}/{name}"),
            std::fs::read(file.path()).unwrap(),
        );
    }
    let fast = assert_same_as_fresh(&desk, "exercise", None);
    assert!(column(&fast, "id").len() > 15 && fast.to_string().contains("forked"));
}

#[test]
#[ignore = "exhaustive"]
fn precompiled_headers_change_neither_what_compiles_nor_a_message() {
    let desk = Desk::with_exercise("[[case]]\nname = 'any'\nstdout = '1'");
    let program = |head: &str, body: &str| format!("{head}\nint main() {{ {body} }}\n");
    let (both, print) = (
        "#include <cstdio>\n#include <stack>\n#include <string>",
        "std::puts(\"1\");",
    );
    for number in 0..5 {
        let source = program(both, &format!("{print} /* {number} */"));
        desk.write(&format!("class/a{number}.cpp"), source);
    }
    let stack = "std::stack<int> s; std::puts(\"1\");";
    let checked = "#define _GLIBCXX_ASSERTIONS\n#include <cstdio>\n#include <stack>";
    desk.write("class/forgot.cpp", program("#include <cstdio>", stack))
        .write("class/in-header.cpp", program(both, "std::stack<int&> s;"))
        .write(
            "class/macro-first.cpp",
            program(checked, "std::stack<int>().pop();"),
        )
        .write(
            "class/one-forgot/main.cpp",
            program(both, "void more(); more();"),
        )
        .write("class/semicolon.cpp", program(both, "return 0"))
        .write(
            "class/one-forgot/more.cpp",
            "void more() { std::stack<int> s; }",
        )
        .write(
            "class/own-header/main.cpp",
            program(both, "std::printf(\"%d\", MINE);"),
        )
        .write(
            "class/own-header/stdio.h",
            "#include_next <stdio.h>\n#define MINE 1",
        );
    let fast = assert_same_as_fresh(&desk, "exercise", None);
    let verdict = |id| -> &Value { &named(&fast, "id", id)["cases"][0]["verdict"] };
    for (id, expected) in [
        ("a4", "passed"),
        ("forgot", "compile-error"),
        ("in-header", "compile-error"),
        ("macro-first", "runtime-error"),
        ("one-forgot", "compile-error"),
        ("own-header", "passed"),
        ("semicolon", "compile-error"),
    ] {
        assert_eq!(verdict(id), expected, "{id}");
    }
}

#[test]
fn precompiled_headers_are_kept_and_made_again_when_damaged() {
    let desk = Desk::with_exercise("[[case]]\nname = 'any'\nstdout = '1'");
    for number in 0..3 {
        let source = format!("#include <cstdio>\nint main() {{ std::puts(\"1\"); }} // {number}");
        desk.write(&format!("class/a{number}.cpp"), source);
    }
    let testat = |arguments: &[&str]| {
        let mut command = desk.testat();
        command
            .env("TESTAT_CACHE", desk.path("cache"))
            .args(arguments);
        command
    };
    let grade = testat(&["grade", "exercise", "class", "--out", "out"]).output();
    assert!(grade.unwrap().status.success());
    let files = WalkDir::new(desk.path("cache")).into_iter().flatten();
    let mut files = files.map(walkdir::DirEntry::into_path);
    let kept = files
        .find(|it| it.ends_with("testat-headers.h.gch"))
        .unwrap();
    let check = || {
        Graded::by(&mut testat(&["check", "exercise", "class/a0.cpp"])).assert_passed();
        std::fs::read(&kept).unwrap()
    };
    let whole = std::fs::read(&kept).unwrap();
    assert!(check() == whole);
    std::fs::write(&kept, &whole[..whole.len() / 2]).unwrap();
    assert!(check().len() > whole.len() * 3 / 4);
}
