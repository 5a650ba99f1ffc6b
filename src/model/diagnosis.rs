//! The likely cause behind a finding. A diagnosis is advice: it never decides a verdict.

use serde::{Deserialize, Serialize};

/// Each is worded by the message `diagnosis-KIND`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Diagnosis {
    // From the output.
    NoOutput,
    WrongStream,
    LetterCase,
    Spacing,
    EmptyLines,
    LineBreaks,
    FinalLineBreak,
    ColourCodes,
    Umlauts,
    Punctuation,
    Typo { expected: String, actual: String },
    PrintedTwice,
    EchoedInput,
    Prompt { text: String },
    ExtraLine { text: String },
    ExtraWords,
    LinesSwapped,
    ObjectPrinted,
    NumbersSwapped,
    DecimalComma,
    DecimalPlaces,
    IntegerDivision,
    Overflow,
    OffByOne,

    // From the way that the program ended.
    SeveralScanners,
    ClosedScanner,
    ReadPastEnd,
    LeftoverLineBreak,
    NotANumber,
    ArgumentsForInput,
    IndexOutOfRange,
    NullValue,
    DivisionByZero,
    EndlessRecursion,
    ErrorExit,
    TopLevelTalk,

    // From the source, and from what the compiler said.
    StringIdentity,
    MainSignature,
    MissingSemicolon,
    MissingBrace,
    MissingImport { class: String, package: String },
    UnknownName { name: String },
    UnknownClass { name: String },
    MissingParentheses,
    TypographicQuotes,
    NotStatic,
    Unassigned,
    Indentation,
}
