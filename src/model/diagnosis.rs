//! The likely cause behind a finding. A diagnosis is advice: it never decides a verdict.

use serde::{Deserialize, Serialize};

/// Each is worded by the message `diagnosis-KIND`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Diagnosis {
    // From the output.
    NoOutput,
    WrongStream,
    PrintedNotWritten,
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
    MissingLine { line: usize, text: String },
    LookAlike { character: String },
    SampleRun,
    ExtraWords,
    LinesSwapped,
    ObjectPrinted,
    PrintedNotReturned,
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
    InputForArguments,
    IndexOutOfRange,
    NullValue,
    TextAndNumber,
    FormatMismatch,
    UndefinedName { name: String },
    NotOpenedForWriting { path: String },
    DivisionByZero,
    EndlessRecursion,
    ErrorExit,
    TopLevelTalk,
    NoConsole,
    OtherPath { path: String, files: Vec<String> },

    // From further runs.
    LongLoop,
    BadPointer,
    UsedAfterFree,
    LargeLocalArray,
    UndefinedBehaviour { what: String },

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
    WindowsOnly { name: String },
    NewerLanguage(VersionGap),
    CompactMain(VersionGap),
    DeclarationInFor,
    LateDeclaration,
    LineComment,
    VariableLengthArray,
    MissingReturn,
    Unused { name: String },
    MissingInclude { name: String, header: String },
    UndeclaredFunction { name: String },
    MissingAddress,
    WrongFormat { format: String, given: String },
    IgnoredResult { name: String },
}

/// Versions such as `Java 21`. Older results name neither.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct VersionGap {
    pub needs: Option<String>,
    /// The one with which the program was built.
    pub here: Option<String>,
}

impl VersionGap {
    pub fn up_to(version: &str) -> Self {
        Self {
            needs: Some(version.to_owned()),
            here: None,
        }
    }
}

impl Diagnosis {
    /// Whether it would fail any case alike, so that no hint on a case's own difficulty fits it.
    pub fn is_beside_the_task(&self) -> bool {
        use Diagnosis::*;
        matches!(
            self,
            WrongStream
                | LetterCase
                | ColourCodes
                | Umlauts
                | LookAlike { .. }
                | Typo { .. }
                | SampleRun
                | Prompt { .. }
                | EchoedInput
                | SeveralScanners
                | ClosedScanner
                | ArgumentsForInput
                | InputForArguments
                | TopLevelTalk
                | PrintedNotReturned
                | NoConsole
                | PrintedNotWritten
                | NotOpenedForWriting { .. }
                | OtherPath { .. }
                | WindowsOnly { .. }
                | NewerLanguage(_)
                | StringIdentity
                | MissingReturn
                | MissingAddress
        )
    }
}
