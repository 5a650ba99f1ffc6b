//! A suite gives the results that it gives at home.

mod blame;
mod folders;
mod listing;

use predicates::str::contains;

use super::*;
use crate::classes::run;

const PYTHON: &str = "[[suite]]\nsource = 'test_calc.py'";
const JAVA: &str = "[[suite]]\nsource = 'CalcTest.java'";
const WITH_REFERENCE: &str = "reference = 'reference'\n[[suite]]\nsource = 'test_calc.py'";
const DOUBLE: &str = "def double(n): return 2 * n";
const TWICE: &str = "public class Calc { public static int twice(int n) { return 2 * n; } }";
const JUPITER: &str =
    "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;";

fn python(toml: &str, tests: &str, solution: &str) -> Desk {
    let desk = Desk::with_exercise(toml);
    desk.write(
        "exercise/test_calc.py",
        format!("import unittest\n{tests}\n"),
    )
    .write("exercise/reference/calc.py", DOUBLE)
    .write("submission/calc.py", solution);
    desk
}

fn java(toml: &str, tests: &str, solution: &str) -> Desk {
    let desk = Desk::with_exercise(toml);
    desk.write("exercise/CalcTest.java", format!("{JUPITER}\n{tests}"))
        .write("submission/Calc.java", solution);
    desk
}

const DOUBLES_ONE: &str = "import calc
class T(unittest.TestCase):
    def test_it(self): self.assertEqual(calc.double(1), 2)";

const MADE_IN_A_LOOP: &str = "from calc import double
class Doubling(unittest.TestCase):
    def test_zero(self): self.assertEqual(double(0), 0)
for n in (1, 2, 3):
    setattr(Doubling, f'test_{n}', lambda self, n=n: self.assertEqual(double(n), 2 * n))";
