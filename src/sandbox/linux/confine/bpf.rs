//! Turns a list of rules into a seccomp filter.
//!
//! The usual crates can neither ask a supervisor nor refuse all calls newer than the list.

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, sock_filter};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

// Where the kernel puts the facts of a call.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    /// Fails with this `errno`.
    Fail(i32),
    /// Reports success and does nothing.
    Pretend,
    /// Waits until the supervisor lets it pass.
    Ask,
}

/// The first rule that matches a call decides.
pub struct Rule {
    call: i64,
    condition: Option<Condition>,
    action: Action,
}

/// Holds if the lower half of an argument, masked, has a value.
struct Condition {
    argument: u32,
    mask: u32,
    value: u32,
}

impl Action {
    pub fn on(self, call: i64) -> Rule {
        Rule {
            call,
            condition: None,
            action: self,
        }
    }

    pub fn on_all(self, calls: &[i64]) -> impl Iterator<Item = Rule> {
        calls.iter().map(move |&call| self.on(call))
    }

    fn instruction(self) -> sock_filter {
        let verdict = match self {
            Action::Allow => libc::SECCOMP_RET_ALLOW,
            Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
            Action::Pretend => libc::SECCOMP_RET_ERRNO,
            Action::Ask => libc::SECCOMP_RET_USER_NOTIF,
        };
        instruction(BPF_RET, verdict, 0, 0)
    }
}

impl Rule {
    pub fn if_equal(self, argument: u32, value: i32) -> Rule {
        self.if_masked(argument, -1, value)
    }

    pub fn if_masked(mut self, argument: u32, mask: i32, value: i32) -> Rule {
        self.condition = Some(Condition {
            argument,
            mask: mask as u32,
            value: value as u32,
        });
        self
    }

    /// Expects the call's number in the accumulator, and leaves it there.
    fn instructions(&self) -> Vec<sock_filter> {
        let body = match self.condition {
            None => vec![self.action.instruction()],
            Some(Condition {
                argument,
                mask,
                value,
            }) => vec![
                load(ARGUMENTS_AT + 8 * argument),
                instruction(BPF_ALU | BPF_AND, mask, 0, 0),
                instruction(BPF_JMP | BPF_JEQ, value, 0, 1),
                self.action.instruction(),
                load(NUMBER_AT),
            ],
        };
        let skip_others = instruction(BPF_JMP | BPF_JEQ, self.call as u32, 0, body.len() as u8);
        [vec![skip_others], body].concat()
    }
}

/// Calls of another architecture, or above `newest_call`, get `unknown`. Those without a rule pass.
pub fn assemble(rules: &[Rule], newest_call: u32, unknown: Action) -> Vec<sock_filter> {
    let mut filter = vec![
        load(ARCHITECTURE_AT),
        instruction(BPF_JMP | BPF_JEQ, ARCHITECTURE, 0, 2),
        load(NUMBER_AT),
        instruction(BPF_JMP | BPF_JGT, newest_call, 0, 1),
        unknown.instruction(),
    ];
    filter.extend(rules.iter().flat_map(Rule::instructions));
    filter.push(Action::Allow.instruction());
    filter
}

fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_ABS, offset, 0, 0)
}

fn instruction(code: u32, k: u32, skip_if_true: u8, skip_if_false: u8) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: skip_if_true,
        jf: skip_if_false,
        k,
    }
}
