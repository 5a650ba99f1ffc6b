use super::*;

#[test]
fn a_call_is_found_however_it_is_spelt() {
    expect(
        "forbid.call = 'System.exit'",
        "java",
        &[
            ("void f() { System /* ! */ . exit(0); }", RuleViolation),
            ("void f() { java.lang.System.exit(0); }", RuleViolation),
            ("void f() { g(System::exit); }", RuleViolation),
            (
                "import static java.lang.System.exit; class A { void f() { exit(0); } }",
                RuleViolation,
            ),
            (
                "import static java.lang.System.*; class A { void f() { exit(0); } }",
                RuleViolation,
            ),
            (
                "import static java.lang.System.*; class A { void exit(int n) {} void f() { exit(0); } }",
                Passed,
            ),
            (
                "void f(Door door) { door.exit(0); exit(0); MySystem.exit(0); }",
                Passed,
            ),
        ],
    );
    expect(
        "forbid.call = 'sys.exit'",
        "python",
        &[
            ("import sys\nsys.exit()", RuleViolation),
            ("import sys as s\ns.exit()", RuleViolation),
            ("from sys import exit as stop\nstop()", RuleViolation),
            ("from sys import *\nexit()", RuleViolation),
            ("import os.path\nos.exit()", Passed),
        ],
    );
    for name in ["Scanner", "java.util.Scanner"] {
        expect(
            &format!("require.call = '{name}'"),
            "java",
            &[
                (
                    "import java.util.*; class A { Object s = new Scanner(in); }",
                    Passed,
                ),
                (
                    "import java.util.Scanner; class A { Object s = new Scanner(in); }",
                    Passed,
                ),
                ("class A { Object s = new java.util.Scanner(in); }", Passed),
                ("import java.util.Scanner; class A {}", RuleViolation),
            ],
        );
    }
    expect(
        "forbid.call = 'Math.*'",
        "java",
        &[
            ("int a = Math.abs(1);", RuleViolation),
            ("int a = B.abs(1);", Passed),
        ],
    );
}

#[test]
fn a_call_on_a_variable_goes_by_its_declared_type() {
    expect(
        "forbid.call = 'String.split'",
        "java",
        &[
            ("void f(String line) { line.split(x); }", RuleViolation),
            (
                "void f() { var line = new String(); line.split(x); }",
                RuleViolation,
            ),
            (
                "class A { String TEXT; void f() { this.TEXT.split(x); } }",
                RuleViolation,
            ),
            ("void f(Pattern line) { line.split(x); }", Passed),
            ("void f() { next().split(x); }", NeedsReview),
        ],
    );
}

#[test]
fn an_import_is_found_however_it_is_spelt() {
    expect(
        "forbid.import = 'java.util.ArrayList'",
        "java",
        &[
            ("import java.util.ArrayList;", RuleViolation),
            (
                "import java.util.*; class A { ArrayList<String> a; }",
                RuleViolation,
            ),
            ("class A { java.util.ArrayList<String> a; }", RuleViolation),
            ("import java.util.*; class A { Scanner a; }", Passed),
        ],
    );
    expect(
        "forbid.import = 'java.util'",
        "java",
        &[
            ("import java.util.*;", RuleViolation),
            ("import java.utility.A;", Passed),
        ],
    );
    expect(
        "forbid.import = 'string.h'",
        "c",
        &[
            ("#include <string.h>\n", RuleViolation),
            ("#include <strings.h>\n", Passed),
        ],
    );
    expect(
        "forbid.import = 'os'",
        "python",
        &[
            ("import a, os.path as p", RuleViolation),
            ("from os import path", RuleViolation),
            ("import osmosis", Passed),
        ],
    );
}

#[test]
fn recursion_is_not_confused_with_a_method_of_the_same_name() {
    expect(
        "forbid = 'recursion'",
        "java",
        &[
            (
                "class A { void f() { g(); } void g() { A.f(); } }",
                RuleViolation,
            ),
            (
                "class A { A next; int size() { return next.size(); } }",
                RuleViolation,
            ),
            (
                "class A { List<A> all; int size() { return all.size(); } }",
                Passed,
            ),
            ("class A { void f() { f(1); } void f(int n) {} }", Passed),
            (
                "class A { String toString() { return super.toString(); } }",
                Passed,
            ),
            (
                "class A { void println(int n) { System.out.println(n); } }",
                Passed,
            ),
            (
                "class A { void f(int n) { f(\"\"); } void f(String s) {} }",
                NeedsReview,
            ),
        ],
    );
    expect(
        "forbid = 'recursion'",
        "python",
        &[
            ("class A:\n def print(self): print(1)", Passed),
            ("class A:\n def f(self):\n  def g(): g()", RuleViolation),
            ("import random\ndef sample(): random.sample()", Passed),
        ],
    );
    expect(
        "forbid = 'recursion'",
        "c",
        &[
            ("#define N (4)\nint *f() { return 0; }", Passed),
            ("int *f() { return f(); }", RuleViolation),
        ],
    );
}
