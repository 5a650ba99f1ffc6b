//! What the usual words of compilers, runtimes and sanitizers mean in a beginner's program.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::wording::as_gcc_says;
use crate::model::Diagnosis::{self, *};
use crate::model::VersionGap;
use crate::text::clip;

/// The first pattern that fits counts. It is looked for in the message, with the student's line after it.
pub struct Signs(Vec<(Regex, Meaning)>);
type Meaning = fn(&Captures) -> Diagnosis;

const WINDOWS: &str = r"(?i:conio|windows|direct|tchar|dos|stdafx|pch)\.h|_?getche?|_?kbhit|clrscr|Sleep|(?:f?scanf|printf|str[a-z]+|fopen|gets)_s|_?itoa|strrev|strupr|strlwr|_?stricmp|msvcrt|winsound|cmd(?:\.exe)?";

const HEADERS: [(&str, &str); 12] = [
    (
        "stdio.h",
        "printf scanf puts putchar getchar fgets fopen fprintf sprintf FILE stdin stdout stderr EOF",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free exit abs atoi atof rand srand qsort",
    ),
    (
        "string.h",
        "strlen strcpy strncpy strcmp strncmp strcat strchr strstr strtok memset memcpy",
    ),
    ("math.h", "sqrt pow fabs floor ceil round sin cos"),
    (
        "ctype.h",
        "isdigit isalpha isalnum isspace isupper islower toupper tolower",
    ),
    ("stdbool.h", "bool true false"),
    ("limits.h", "INT_MAX INT_MIN"),
    ("iostream", "cout cin endl"),
    ("vector", "vector"),
    ("map", "map"),
    ("algorithm", "sort reverse"),
    ("iomanip", "setw setprecision setfill"),
];

/// What javac says of a feature that came after the version for which it compiles.
const NOT_YET: &str = "(is|are) a preview feature|not supported in -source";

pub static OF_COMPILERS: LazyLock<Signs> = LazyLock::new(|| {
    Signs::new(&[
        (
            r"\A(?:({WINDOWS}): No such file|implicit declaration of function ‘({WINDOWS})’|‘({WINDOWS})’ was not declared)|undefined reference to .({WINDOWS})'",
            |found| WindowsOnly { name: group(found) },
        ),
        (
            r"\A(class, interface.* expected|(unnamed|implicitly declared) classes are a preview).*\n.*\bvoid main\(\s*\)|\A(unnamed|implicitly declared) classes",
            |_| CompactMain(VersionGap::up_to("Java 25")),
        ),
        (
            r"\A(as of release 9, '_'|unnamed variables .*({NOT_YET}))",
            |_| newer("Java 22"),
        ),
        (
            r"\A(.*\n\s*import module |(module imports|flexible constructors|statements before super).*({NOT_YET}))",
            |_| newer("Java 25"),
        ),
        (
            r"\A(patterns in switch|null in switch|deconstruction patterns|unconditional patterns).*({NOT_YET})",
            |_| newer("Java 21"),
        ),
        (r"\Asealed classes.*({NOT_YET})", |_| newer("Java 17")),
        (
            r"\A(records|pattern matching in instanceof).*({NOT_YET})",
            |_| newer("Java 16"),
        ),
        (r"\Atext blocks.*({NOT_YET})", |_| newer("Java 15")),
        (
            r"\A(switch (expressions|rules)|multiple case labels).*({NOT_YET})",
            |_| newer("Java 14"),
        ),
        (r"{NOT_YET}", |_| NewerLanguage(VersionGap::default())),
        (
            r"\ASyntaxError: invalid syntax.*\n\s*match [\w.(\[].*:\s*$",
            |_| newer("Python 3.10"),
        ),
        (
            r#"\ASyntaxError: (f-string(: unmatched '[\[(]'|: expecting '\}').*\n.*(f"[^"]*\{[^}"]*"[^"]*"[^{]*\}|f'[^']*\{[^}']*'[^']*'[^{]*\})|f-string expression part cannot include a backslash|.*\n\s*(type \w+ =|(def|class) \w+\[))"#,
            |_| newer("Python 3.12"),
        ),
        (
            "';' expected|expected ';'|expected (‘,’ or )?‘;’|expected `;`",
            |_| MissingSemicolon,
        ),
        (
            "reached end of file while parsing|(statement|‘}’) at end of input",
            |_| MissingBrace,
        ),
        ("cannot be referenced from a static context", |_| NotStatic),
        (
            r"character: '\\u201|invalid character '[“„]'|\A(stray ‘\\342’|extended character [“„]).*\n.*[“„]",
            |_| TypographicQuotes,
        ),
        (
            "might not have been initialized|(is|may be) used uninitialized",
            |_| Unassigned,
        ),
        ("IndentationError|TabError", |_| Indentation),
        ("‘for’ loop initial declarations", |_| DeclarationInFor),
        ("forbids mixed declarations and code", |_| LateDeclaration),
        (
            r"C\+\+ style comments|\Aexpected .* before ‘/’ token\n.*//",
            |_| LineComment,
        ),
        (
            "forbids (variable length )?array ‘|variable length array ‘|variable-sized object may not",
            |_| VariableLengthArray,
        ),
        (
            "reaches end of non-void|no return statement in|missing return statement|‘return’ with no value",
            |_| MissingReturn,
        ),
        (
            r"unused (?:variable|parameter) ‘(\w+)’|‘(\w+)’ (?:set|defined) but not used",
            |found| Unused { name: group(found) },
        ),
        (
            r"\Aformat ‘%\w+’ expects argument of type ‘[^’]* \*’, but argument \d+ has type ‘[^*’]*’.*\n.*scanf",
            |_| MissingAddress,
        ),
        (
            r"\Aformat ‘(%.+?)’ expects argument of type .* has type ‘(.+?)’",
            |found| WrongFormat {
                format: found[1].to_owned(),
                given: found[2].to_owned(),
            },
        ),
        (r"ignoring return value of ‘(\w+)’", |found| {
            IgnoredResult { name: group(found) }
        }),
        (r"\Aimplicit declaration of function ‘(\w+)’", |found| {
            include_for(found).unwrap_or(UndeclaredFunction { name: group(found) })
        }),
        (
            r"\A(?:unknown type name ‘(\w+)’|‘(\w+)’ (?:undeclared|is not a member of ‘std’|was not declared in this scope\n))",
            |found| include_for(found).unwrap_or(UnknownName { name: group(found) }),
        ),
        (r"undefined reference to .([\w:]+)[('’]", |found| {
            UndefinedName { name: group(found) }
        }),
    ])
});

pub static OF_CRASHES: LazyLock<Signs> = LazyLock::new(|| {
    Signs::new(&[
        (
            r#"\A.*(?:No module named '({WINDOWS})'|Cannot run program "({WINDOWS})")"#,
            |found| WindowsOnly { name: group(found) },
        ),
        (
            r"\A(Import|Attribute)Error: .*'(batched|override|sumprod)'.*\n.*\b(itertools|typing|math)\b",
            |_| newer("Python 3.12"),
        ),
        (
            r#"\A.*NullPointerException: Cannot invoke "java\.io\.Console\."#,
            |_| NoConsole,
        ),
        (r"\A.*(Scanner closed|IOException: Stream closed)", |_| {
            ClosedScanner
        }),
        (r"\AEOFError: EOF when reading a line", |_| ReadPastEnd),
        (
            r"\A.*(InputMismatchException|NumberFormatException|invalid literal for int|convert string to float|InvalidDigit)",
            |_| NotANumber,
        ),
        (
            r"\A.*(IndexOutOfBoundsException|IndexError|index out of bounds|std::out_of_range)",
            |_| IndexOutOfRange,
        ),
        (r"\A.*(NullPointerException|'NoneType' object)", |_| {
            NullValue
        }),
        (
            r"\A.*(/ by zero|ZeroDivisionError|divide by zero|divisor of zero)",
            |_| DivisionByZero,
        ),
        (
            r"\ATypeError: ('str' object cannot be interpreted as an integer|can only concatenate str \(not .(int|float).\)|.*('(int|float)' and 'str'|'str' and '(int|float)'))",
            |_| TextAndNumber,
        ),
        (r"\A.*IllegalFormatConversionException", |_| FormatMismatch),
        (r"\A.*(StackOverflowError|RecursionError)", |_| {
            EndlessRecursion
        }),
    ])
});

/// For a whole report.
pub static OF_SANITIZERS: LazyLock<Signs> = LazyLock::new(|| {
    Signs::new(&[
        (r"(?s)Sanitizer: stack-overflow.*#40 ", |_| EndlessRecursion),
        ("Sanitizer: stack-overflow", |_| LargeLocalArray),
        (
            r"Sanitizer: \S*buffer-(over|under)flow|runtime error: index -?\d+ out of bounds|Assertion '(__n < |__pos <|!this->empty)",
            |_| IndexOutOfRange,
        ),
        (
            "Sanitizer: (heap-use-after-free|attempting double-free)",
            |_| UsedAfterFree,
        ),
        (
            "Sanitizer: SEGV|runtime error: .*(null pointer|misaligned address)",
            |_| BadPointer,
        ),
        ("runtime error: division by zero", |_| DivisionByZero),
        ("runtime error: signed integer overflow: .* 'int'", |_| {
            Overflow
        }),
        (
            "runtime error: execution reached the end of a value-returning",
            |_| MissingReturn,
        ),
        (
            r"runtime error: (.*?)(?: 0x.*)?\n|ERROR: AddressSanitizer: ((?:stack-use|alloc-dealloc|attempting free|\w+-param)[\w-]*)",
            |found| UndefinedBehaviour { what: group(found) },
        ),
    ])
});

impl Signs {
    fn new(signs: &[(&str, Meaning)]) -> Self {
        let compiled = |pattern: &str| {
            Regex::new(
                &pattern
                    .replace("{WINDOWS}", WINDOWS)
                    .replace("{NOT_YET}", NOT_YET),
            )
            .expect("the built-in signs are valid")
        };
        Self(
            signs
                .iter()
                .map(|(pattern, meaning)| (compiled(pattern), *meaning))
                .collect(),
        )
    }

    pub fn read(&self, message: &str, line: &str) -> Option<Diagnosis> {
        let read = |message: &str| {
            let text = format!("{message}\n{line}");
            let mut signs = self.0.iter();
            signs.find_map(|(pattern, meaning)| Some(meaning(&pattern.captures(&text)?)))
        };
        read(message).or_else(|| read(&as_gcc_says(message, line)))
    }
}

fn newer(version: &str) -> Diagnosis {
    NewerLanguage(VersionGap::up_to(version))
}

/// The first that took part.
fn group(found: &Captures) -> String {
    clip(
        found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map_or("", |group| group.as_str()),
        100,
    )
}

fn include_for(found: &Captures) -> Option<Diagnosis> {
    let name = group(found);
    let (header, _) = HEADERS
        .iter()
        .find(|(_, names)| names.split(' ').any(|own| own == name))?;
    Some(MissingInclude {
        name,
        header: (*header).to_owned(),
    })
}
