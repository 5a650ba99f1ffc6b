//! Steps through a method's bytecode (JVM specification, chapter 6).

use std::ops::Range;

const TABLESWITCH: u8 = 0xaa;
const LOOKUPSWITCH: u8 = 0xab;
const WIDE: u8 = 0xc4;
const IINC: u8 = 0x84;

/// Where each instruction of the code at `bytes[code]` starts.
pub fn instruction_offsets(bytes: &[u8], code: Range<usize>) -> impl Iterator<Item = usize> {
    let start = code.start;
    let code = &bytes[code];
    let offsets = std::iter::successors(Some(0), move |&at| end_of_instruction(code, at));
    offsets
        .take_while(move |&at| at < code.len())
        .map(move |at| start + at)
}

fn end_of_instruction(code: &[u8], at: usize) -> Option<usize> {
    let number = |at: usize| {
        Some(i64::from(i32::from_be_bytes(
            code.get(at..at + 4)?.try_into().ok()?,
        )))
    };
    // A switch's table starts at a multiple of four.
    let table = (at + 1).next_multiple_of(4);
    let length = match *code.get(at)? {
        TABLESWITCH => {
            return Some(
                table
                    + 12
                    + 4 * usize::try_from(number(table + 8)? - number(table + 4)? + 1).ok()?,
            );
        }
        LOOKUPSWITCH => return Some(table + 8 + 8 * usize::try_from(number(table + 4)?).ok()?),
        WIDE if code.get(at + 1) == Some(&IINC) => 6,
        0xb9 | 0xba | 0xc8 | 0xc9 => 5,
        WIDE | 0xc5 => 4,
        0x11
        | 0x13
        | 0x14
        | IINC
        | 0x99..=0xa8
        | 0xb2..=0xb8
        | 0xbb
        | 0xbd
        | 0xc0
        | 0xc1
        | 0xc6
        | 0xc7 => 3,
        0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 2,
        _ => 1,
    };
    Some(at + length)
}
