//! In each sample, `SECRET` marks what has to go, and `SHOWN` what has to stay.

use itertools::Itertools;

use super::*;
use crate::exercise::suites::classes::{Parsed, with_parts_cut};
use crate::exercise::suites::{java as junit, python as pytest};
use crate::exercise::syntax::parse;
use crate::model::Syntax;

/// The files without the tests whose names have `hid` in them, and without all that only those need.
fn packed(syntax: Syntax, files: &[(&str, &str)]) -> Vec<String> {
    let read = |&(path, text): &(&str, &str)| Parsed {
        path: path.to_owned(),
        text: text.to_owned(),
        tree: parse(syntax, text).unwrap(),
    };
    let parsed = files.iter().map(read).collect_vec();
    let scan = match syntax {
        Syntax::Python => pytest::scan(&parsed),
        _ => junit::scan(&parsed),
    };
    let tests = scan.guessed_tests();
    let (hidden_ids, visible_ids) = tests
        .iter()
        .map(|test| &*test.id)
        .partition(|id| id.contains("hid"));
    let methods = scan.classes.iter().flat_map(|class| &class.methods);
    let hidden = methods.filter(|method| method.is_test && method.name.contains("hid"));
    let material = Material {
        syntax,
        sources: parsed.iter().collect(),
        test_files: tests
            .iter()
            .filter_map(|test| test.file.as_deref())
            .collect(),
        examples: Vec::new(),
        hidden: hidden.map(|method| method.part.clone()).collect(),
        hidden_ids,
        visible_ids,
        data: Vec::new(),
    };
    let parts = [find(&material).parts, material.hidden.clone()].concat();
    let cut = |file: &Parsed| {
        let own = parts.iter().filter(|part| part.file == file.path);
        String::from_utf8(with_parts_cut(file.text.as_bytes(), own)).unwrap()
    };
    parsed.iter().map(cut).collect()
}

#[track_caller]
fn assert_split(syntax: Syntax, files: &[(&str, &str)]) {
    for ((_, before), after) in files.iter().zip(packed(syntax, files)) {
        assert!(!after.contains("SECRET"), "{after}");
        let counts = |text: &str| [text.matches("SHOWN").count(), text.matches('\n').count()];
        assert_eq!(counts(before), counts(&after), "{after}");
        assert!(parse(syntax, &after).is_ok(), "{after}");
    }
}

#[test]
fn python_keeps_only_what_visible_tests_reach() {
    let tests = r#"import sys, unittest
from answers import BIG, SMALL as FEW
sys.path.append("SHOWN")
# SECRET in a comment
TABLE = [("SECRET", 1)]  # SECRET
TABLE.append("SECRET")
for n in range(3):
    TABLE.append("SECRET")
BOTH = "SHOWN"
NOBODYS = "SECRET"
expected = "SECRET"
def model(x):
    return "SECRET" + BOTH
def check(x):
    return "SHOWN" + BOTH
class Fake:
    def called_by_the_student(self): return "SHOWN"
class T(unittest.TestCase):
    maxDiff = "SHOWN"
    ROWS = {"SECRET": 1}
    def setUp(self):
        self.answers = ["SECRET"]
        rows = ["SHOWN"]
        self.shared = rows
    def helper(self): return "SECRET"
    def test_vis(self):
        expected = check(Fake())
        assert expected == self.shared + FEW, "the TABLE is wrong"
    def test_hid(self):
        assert model(TABLE) == self.ROWS + self.answers + self.helper() + BIG + expected
class OnlyHidden(unittest.TestCase):
    def setUp(self): print("SECRET")
    def test_hid(self): pass
"#;
    let answers = "BIG = ['SECRET']\nSMALL = ['SHOWN']\ndef for_students(): return 'SHOWN'\n";
    assert_split(
        Syntax::Python,
        &[("test_a.py", tests), ("answers.py", answers)],
    );
}

#[test]
fn fixtures_go_with_their_tests_and_each_file_has_its_own_names() {
    let conftest = "import pytest\n@pytest.fixture\ndef key(): return 'SECRET'\n@pytest.fixture\ndef rows(): return 'SHOWN'\n\
        @pytest.fixture(autouse=True)\ndef always(): print('SHOWN')\n";
    let first = "CASES = ['SHOWN']\n@pytest.mark.parametrize('case', CASES)\ndef test_vis(case, rows): pass\n";
    let second = "CASES = ['SECRET']\ndef test_vis(): pass\ndef test_hid(key): assert CASES\n";
    let files = [
        ("conftest.py", conftest),
        ("test_a.py", first),
        ("test_b.py", second),
    ];
    assert_split(Syntax::Python, &files);
}

#[test]
fn java_keeps_only_what_visible_tests_reach() {
    let tests = r#"import org.junit.jupiter.api.*;
import static course.Answers.BIG;
class ATest {
    static final String[] TABLE = { "SECRET" }; // SECRET
    static final Map<String, String> MORE = new HashMap<>();
    static { MORE.put("SECRET", "1"); System.setProperty("SHOWN", "1"); }
    @Rule public Timeout limit = new Timeout("SHOWN");
    String expected, other;
    String shared;
    @BeforeEach void prepare() { expected = "SECRET"; shared = "SHOWN"; }
    static Stream<String> rows() { return Stream.of("SHOWN"); }
    static Stream<String> hidden() { return Stream.of("SECRET"); }
    private static class Model { String solve() { return "SECRET"; } }
    @ParameterizedTest @MethodSource("rows") void shown(String row) { String expected = shared; use(expected, Answers.SMALL); }
    @ParameterizedTest @MethodSource void hidden(String row) { use(TABLE, MORE, expected, new Model(), BIG, (Shape) null); }
}
"#;
    let answers = r#"package course; public class Answers { static String BIG = "SECRET"; static String SMALL = "SHOWN"; }"#;
    let shape = "interface Shape { int SHOWN(); }";
    let files = [
        ("ATest.java", tests),
        ("Answers.java", answers),
        ("Shape.java", shape),
    ];
    assert_split(Syntax::Java, &files);
    assert!(!packed(Syntax::Java, &files)[0].contains("BIG"));
}

#[test]
fn what_reflection_may_reach_stays() {
    let tests = "def check_a(): return 'SHOWN'\nKEY = 'SECRET'\ndef test_vis(): globals()['check_' + 'a']()\ndef test_hid(): KEY\n";
    assert_split(Syntax::Python, &[("test_a.py", tests)]);
}

#[test]
fn fuzzing_cuts_leave_every_line_in_its_place() {
    let sample = "A = [1]  # é\nA.append(2); B = A\nclass T(TestCase):\n  def setUp(self): self.x = A\n  def test_v(self): B\n  def test_hid(self): self.x\n";
    crate::fuzz::fuzz_text(&[sample], |text| {
        if parse(Syntax::Python, text).is_ok() {
            let after = &packed(Syntax::Python, &[("test_a.py", text)])[0];
            assert_eq!(after.matches('\n').count(), text.matches('\n').count());
        }
    });
}
