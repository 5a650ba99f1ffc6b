//! Names that a language brings itself.
//!
//! A student's `random.py` or `List.java` from another week must not be taken for what such a name means.

use crate::model::{Language, Syntax};

const PYTHON_MODULES: &str = "__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 \
    calendar cmath cmd code codecs collections colorsys concurrent configparser contextlib copy csv ctypes curses \
    dataclasses datetime decimal difflib dis doctest email enum errno fileinput fnmatch fractions functools gc \
    getopt getpass gettext glob graphlib gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools \
    json keyword linecache locale logging lzma math mimetypes multiprocessing numbers operator optparse os pathlib \
    pdb pickle pkgutil platform pprint profile queue random re readline runpy sched secrets select shelve shlex \
    shutil signal site socket sqlite3 ssl stat statistics string struct subprocess sys tarfile tempfile termios test \
    textwrap this threading time timeit tkinter token tokenize trace traceback tty turtle types typing unicodedata \
    unittest urllib uuid warnings wave weakref webbrowser xml zipfile zlib zoneinfo";

const PYTHON_BUILT_INS: &str = "abs all any bin bool bytes callable chr dict dir divmod enumerate filter float \
    format frozenset getattr hasattr hash hex id input int isinstance issubclass iter len list map max min next \
    object oct open ord pow print range repr reversed round set slice sorted str sum super tuple type vars zip";

const JAVA_CLASSES: &str = "ArrayDeque ArrayList Arrays Assert Assertions BigDecimal BigInteger Boolean Character \
    Collection Collections Comparable Comparator Date Deque Double Exception File HashMap HashSet Integer Iterable \
    Iterator LinkedList List Long Map Math Object Objects Optional Order PriorityQueue Queue Random Scanner Set \
    Stack Stream String StringBuilder System Test Thread Timeout TreeMap TreeSet Vector";

/// For Python these are its modules and built-in functions, and for Java the classes that courses use most.
pub fn is_library_name(syntax: Option<Syntax>, name: &str) -> bool {
    match syntax {
        Some(Syntax::Python) => is_python_module(name) || lists(PYTHON_BUILT_INS, name),
        Some(Syntax::Java) => lists(JAVA_CLASSES, name),
        Some(Syntax::C | Syntax::Cpp) | None => false,
    }
}

pub fn is_python_module(name: &str) -> bool {
    lists(PYTHON_MODULES, name)
}

/// Whether a Python import of `package` means Python's own library, or one that the exercise names.
pub fn is_installed(package: &str, language: &Language) -> bool {
    is_python_module(package) || language.packages.iter().any(|own| own == package)
}

fn lists(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|known| known == name)
}
