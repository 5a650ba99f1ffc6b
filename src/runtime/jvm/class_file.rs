//! Reads a class file as far as testat needs it (JVM specification, chapter 4).

use std::borrow::Cow;
use std::ops::Range;

use crate::model::File;

pub const PUBLIC: u16 = 0x0001;
pub const PRIVATE: u16 = 0x0002;
pub const STATIC: u16 = 0x0008;
pub const FINAL: u16 = 0x0010;
const ABSTRACT: u16 = 0x0400;

pub struct ClassFile<'a> {
    pub bytes: &'a [u8],
    /// Indexed as the class file does, from 1.
    pub constants: Vec<Constant<'a>>,
    /// Where the constant pool ends; the access flags, the class and its superclass follow.
    pub pool_end: usize,
    pub field_flags: Vec<u16>,
    pub methods: Vec<Method<'a>>,
}

pub enum Constant<'a> {
    Text(Cow<'a, str>),
    Class {
        name: u16,
    },
    /// A field or a method. `at` is the offset of its tag.
    Member {
        class: u16,
        name_and_type: u16,
        at: usize,
    },
    NameAndType {
        name: u16,
        descriptor: u16,
    },
    Other,
}

pub struct Method<'a> {
    pub flags: u16,
    pub name: Cow<'a, str>,
    pub descriptor: Cow<'a, str>,
    /// Where its instructions are; empty if it has none.
    pub code: Range<usize>,
}

/// A field or method that the class refers to.
pub struct Member<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
    /// The offset of its constant.
    pub at: usize,
}

impl<'a> ClassFile<'a> {
    /// Those of `files` that make sense.
    pub fn parse_all(files: &'a [File]) -> Vec<Self> {
        files
            .iter()
            .filter_map(|file| Self::parse(&file.bytes))
            .collect()
    }

    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = Reader { bytes, at: 8 };
        let constants = reader
            .constants()
            .filter(|_| bytes.starts_with(b"\xca\xfe\xba\xbe"))?;
        let mut class = Self {
            bytes,
            constants,
            pool_end: reader.at,
            field_flags: Vec::new(),
            methods: Vec::new(),
        };
        reader.take(6)?;
        let interfaces = reader.u16()?;
        reader.take(2 * usize::from(interfaces))?;
        class.field_flags = (0..reader.u16()?)
            .map(|_| Some(class.read_member(&mut reader)?.flags))
            .collect::<Option<_>>()?;
        class.methods = (0..reader.u16()?)
            .map(|_| class.read_member(&mut reader))
            .collect::<Option<_>>()?;
        Some(class)
    }

    /// As the JVM writes it: `ue1/Main`.
    pub fn name(&self) -> &str {
        self.class_name(self.u16_at(self.pool_end + 2))
    }

    /// The offset of the index of its superclass.
    pub fn superclass_at(&self) -> usize {
        self.pool_end + 4
    }

    /// Its superclass and its interfaces.
    pub fn supertypes(&self) -> impl Iterator<Item = &str> {
        let count = usize::from(self.u16_at(self.pool_end + 6));
        let interfaces = (0..count).map(|number| self.pool_end + 8 + 2 * number);
        interfaces
            .chain([self.superclass_at()])
            .map(|at| self.class_name(self.u16_at(at)))
    }

    pub fn flags(&self) -> u16 {
        self.u16_at(self.pool_end)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags() & ABSTRACT != 0
    }

    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        (0..self.constants.len() as u16).filter_map(|index| self.member(index))
    }

    pub fn member(&self, index: u16) -> Option<Member<'_>> {
        let &Constant::Member {
            class,
            name_and_type,
            at,
        } = self.constants.get(usize::from(index))?
        else {
            return None;
        };
        let &Constant::NameAndType { name, descriptor } =
            self.constants.get(usize::from(name_and_type))?
        else {
            return None;
        };
        Some(Member {
            owner: self.class_name(class),
            name: self.text(name),
            descriptor: self.text(descriptor),
            at,
        })
    }

    /// 61 for Java 17, and one more for each release since.
    pub fn major_version(&self) -> u16 {
        self.u16_at(6)
    }

    pub fn class_name(&self, index: u16) -> &str {
        match self.constants.get(usize::from(index)) {
            Some(Constant::Class { name }) => self.text(*name),
            _ => "",
        }
    }

    pub fn text(&self, index: u16) -> &Cow<'a, str> {
        match self.constants.get(usize::from(index)) {
            Some(Constant::Text(text)) => text,
            _ => &Cow::Borrowed(""),
        }
    }

    pub fn u16_at(&self, at: usize) -> u16 {
        Reader {
            bytes: self.bytes,
            at,
        }
        .u16()
        .unwrap_or(0)
    }

    fn read_member(&self, reader: &mut Reader) -> Option<Method<'a>> {
        let flags = reader.u16()?;
        let name = reader.u16()?;
        let descriptor = reader.u16()?;
        let name = self.text(name).clone();
        let descriptor = self.text(descriptor).clone();
        let mut member = Method {
            flags,
            name,
            descriptor,
            code: 0..0,
        };
        for _attribute in 0..reader.u16()? {
            let kind = reader.u16()?;
            let length = reader.u32()?;
            let mut body = Reader {
                bytes: reader.bytes,
                at: reader.at + 4,
            };
            reader.take(length)?;
            if self.text(kind) == "Code" {
                let length = body.u32()?;
                member.code = body.at..body.at + body.take(length)?.len();
            }
        }
        Some(member)
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn constants(&mut self) -> Option<Vec<Constant<'a>>> {
        let count = self.u16()?.into();
        let mut constants = vec![Constant::Other];
        while constants.len() < count {
            let at = self.at;
            let constant = match self.take(1)?[0] {
                1 => {
                    let length = self.u16()?.into();
                    Constant::Text(String::from_utf8_lossy(self.take(length)?))
                }
                7 => Constant::Class { name: self.u16()? },
                9..=11 => Constant::Member {
                    class: self.u16()?,
                    name_and_type: self.u16()?,
                    at,
                },
                12 => Constant::NameAndType {
                    name: self.u16()?,
                    descriptor: self.u16()?,
                },
                5 | 6 => {
                    // A long or a double takes two places.
                    constants.push(Constant::Other);
                    self.skip(8)?
                }
                8 | 16 | 19 | 20 => self.skip(2)?,
                15 => self.skip(3)?,
                3 | 4 | 17 | 18 => self.skip(4)?,
                _ => return None,
            };
            constants.push(constant);
        }
        Some(constants)
    }

    fn skip(&mut self, length: usize) -> Option<Constant<'a>> {
        self.take(length).map(|_| Constant::Other)
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.at..self.at.checked_add(length)?)?;
        self.at += length;
        Some(taken)
    }

    fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    fn u32(&mut self) -> Option<usize> {
        u32::from_be_bytes(self.take(4)?.try_into().ok()?)
            .try_into()
            .ok()
    }
}
