//! Points a class file at testat's hooks instead of the JDK's sources of chance, its sleep, its exit and its
//! environment. No instruction moves or changes its length, so line numbers and stack maps hold.

use bstr::ByteSlice;

use super::class_file::{ClassFile, Member};
use super::instructions::instruction_offsets;
use super::reach::lists;
use crate::model::{File, Language};

const HOOKS: &str = "testat/hooks/Hooks";

/// Static methods that `Hooks` has under the same name and descriptor.
const STATIC_METHODS: [(&str, &str, &str); 8] = [
    ("java/lang/System", "exit", "(I)V"),
    (
        "java/lang/System",
        "getenv",
        "(Ljava/lang/String;)Ljava/lang/String;",
    ),
    ("java/lang/Math", "random", "()D"),
    ("java/lang/StrictMath", "random", "()D"),
    ("java/util/Collections", "shuffle", "(Ljava/util/List;)V"),
    ("java/util/UUID", "randomUUID", "()Ljava/util/UUID;"),
    (
        "java/security/SecureRandom",
        "getInstanceStrong",
        "()Ljava/security/SecureRandom;",
    ),
    (
        "java/util/random/RandomGenerator",
        "getDefault",
        "()Ljava/util/random/RandomGenerator;",
    ),
];

/// Static methods that another class of ours has, with all their overloads.
const OVERLOADED: [(&str, &str, &str); 5] = [
    ("java/lang/Thread", "sleep", SLEEPS),
    ("java/util/Set", "of copyOf", SETS),
    ("java/util/Map", "of ofEntries copyOf", MAPS),
    ("java/util/stream/Collectors", "toUnmodifiableSet", SETS),
    ("java/util/stream/Collectors", "toUnmodifiableMap", MAPS),
];
const SLEEPS: &str = "testat/hooks/Sleeps";
const SETS: &str = "testat/hooks/SeededSets";
const MAPS: &str = "testat/hooks/SeededMaps";

/// Classes that are made and extended through a subclass of ours.
const SUBCLASSES: [(&str, &str); 2] = [
    ("java/util/Random", "testat/hooks/ReplayedRandom"),
    (
        "java/security/SecureRandom",
        "testat/hooks/ReplayedSecureRandom",
    ),
];

/// A final class, whose name is replaced wherever it stands.
const FINAL_CLASS: [&[u8; 38]; 2] = [
    b"java/util/concurrent/ThreadLocalRandom",
    b"testat/hooks/ReplayedThreadLocalRandom",
];

const NEW: u8 = 0xbb;
const INVOKE_VIRTUAL: u8 = 0xb6;
const INVOKE_STATIC: u8 = 0xb8;
const NAME_AND_TYPE_TAG: u8 = 12;
const TEXT_TAG: u8 = 1;
const CLASS_TAG: u8 = 7;
const METHOD_TAG: u8 = 10;
const POOL_COUNT_AT: usize = 8;

pub fn seeded(mut classes: Vec<File>, language: &Language) -> Vec<File> {
    for file in classes.iter_mut().filter(|_| language.uses_support()) {
        if let Some(bytes) = ClassFile::parse(&file.bytes).and_then(|class| redirect(&class)) {
            file.bytes = bytes;
        }
    }
    classes
}

/// `None` if the constant pool has no room left.
pub fn redirect(class: &ClassFile) -> Option<Vec<u8>> {
    let mut patch = Patch {
        class,
        bytes: class.bytes.to_vec(),
        added: Vec::new(),
    };
    for member in class.members() {
        if let Some(owner) = new_owner(&member) {
            patch.bytes[member.at] = METHOD_TAG;
            patch.point(member.at + 1, owner)?;
        }
    }
    let code = class
        .methods
        .iter()
        .flat_map(|method| instruction_offsets(class.bytes, method.code.clone()));
    let code: Vec<usize> = code.collect();
    let with = |operation| code.iter().filter(move |&&at| class.bytes[at] == operation);
    for &at in with(INVOKE_VIRTUAL) {
        let called = class.member(class.u16_at(at + 1));
        if called.is_some_and(|called| {
            (called.owner, called.name) == ("java/util/concurrent/TimeUnit", "sleep")
        }) {
            patch.call_static(at, SLEEPS, "sleep", "(Ljava/util/concurrent/TimeUnit;J)V")?;
        }
    }
    let made = with(NEW).map(|at| at + 1);
    for at in made.chain([class.superclass_at()]) {
        if let Some(subclass) = subclass_of(class.class_name(class.u16_at(at))) {
            patch.point(at, subclass)?;
        }
    }
    let [old, new] = FINAL_CLASS;
    for at in class.bytes[..class.pool_end].find_iter(old) {
        patch.bytes[at..at + new.len()].copy_from_slice(new);
    }
    patch.finish()
}

fn new_owner(member: &Member) -> Option<&'static str> {
    if member.name == "<init>" {
        return subclass_of(member.owner);
    }
    let is_called = |(owner, names, _): &&(&str, &str, &str)| {
        *owner == member.owner && lists(names, member.name)
    };
    if let Some((_, _, ours)) = OVERLOADED.iter().find(is_called) {
        return Some(ours);
    }
    STATIC_METHODS
        .contains(&(member.owner, member.name, member.descriptor))
        .then_some(HOOKS)
}

fn subclass_of(name: &str) -> Option<&'static str> {
    SUBCLASSES
        .iter()
        .find(|(class, _)| *class == name)
        .map(|(_, subclass)| *subclass)
}

struct Patch<'a> {
    class: &'a ClassFile<'a>,
    bytes: Vec<u8>,
    /// New constants, each with its tag.
    added: Vec<Vec<u8>>,
}

impl Patch<'_> {
    /// Makes the index at `at` stand for the class `name`.
    fn point(&mut self, at: usize, name: &str) -> Option<()> {
        let class = self.class_constant(name)?;
        self.bytes.get_mut(at..at + 2)?.copy_from_slice(&class);
        Some(())
    }

    /// Turns the call at `at` into one of a static method, which gets the object as its first argument.
    fn call_static(&mut self, at: usize, owner: &str, name: &str, descriptor: &str) -> Option<()> {
        let head = [self.text(name)?, self.text(descriptor)?].concat();
        let parts = [
            self.class_constant(owner)?,
            self.constant(NAME_AND_TYPE_TAG, &head)?,
        ];
        let [high, low] = self.constant(METHOD_TAG, &parts.concat())?;
        self.bytes
            .get_mut(at..at + 3)?
            .copy_from_slice(&[INVOKE_STATIC, high, low]);
        Some(())
    }

    fn class_constant(&mut self, name: &str) -> Option<[u8; 2]> {
        let name = self.text(name)?;
        self.constant(CLASS_TAG, &name)
    }

    fn text(&mut self, text: &str) -> Option<[u8; 2]> {
        let length = u16::try_from(text.len()).ok()?.to_be_bytes();
        self.constant(TEXT_TAG, &[&length, text.as_bytes()].concat())
    }

    /// Returns its index.
    fn constant(&mut self, tag: u8, content: &[u8]) -> Option<[u8; 2]> {
        let constant = [&[tag], content].concat();
        let position = self.added.iter().position(|added| *added == constant);
        let position = position.unwrap_or_else(|| {
            self.added.push(constant);
            self.added.len() - 1
        });
        self.index(position)
    }

    fn finish(mut self) -> Option<Vec<u8>> {
        let count = self.index(self.added.len())?;
        self.bytes[POOL_COUNT_AT..POOL_COUNT_AT + 2].copy_from_slice(&count);
        self.bytes.splice(
            self.class.pool_end..self.class.pool_end,
            self.added.concat(),
        );
        Some(self.bytes)
    }

    /// The index of the constant that comes `offset` places after the pool's old end.
    fn index(&self, offset: usize) -> Option<[u8; 2]> {
        u16::try_from(self.class.constants.len() + offset)
            .ok()
            .map(u16::to_be_bytes)
    }
}
