//! Why a host lacks a level, or keeps it only in part, as far as its settings show.

use std::fs;

use serde::Serialize;

use super::{Level, linux};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Advice {
    NotLinux,
    /// Ubuntu lets only programs with an AppArmor profile use user namespaces.
    Apparmor,
    /// This `sysctl` setting is 0.
    SwitchedOff {
        setting: &'static str,
    },
    /// A container or the like filters the harness's own system calls.
    Container,
    NoLandlock,
    /// Seccomp has to stand in for Landlock's rules on signals.
    OldLandlock,
}

/// What could be better on a host whose best level is `best`.
pub fn advice(best: Level) -> Vec<Advice> {
    if !cfg!(target_os = "linux") {
        return vec![Advice::NotLinux];
    }
    let for_landlock = match best {
        Level::Namespaces => return Vec::new(),
        Level::Landlock => (!linux::landlock_covers_signals()).then_some(Advice::OldLandlock),
        Level::None => Some(Advice::NoLandlock),
    };
    [for_namespaces(), for_landlock]
        .into_iter()
        .flatten()
        .collect()
}

fn for_namespaces() -> Option<Advice> {
    let is = |setting: &str, value| {
        let path = format!("/proc/sys/{}", setting.replace('.', "/"));
        fs::read_to_string(path).is_ok_and(|it| it.trim() == value)
    };
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if status.contains("Seccomp:\t2") {
        return Some(Advice::Container);
    }
    if is("kernel.apparmor_restrict_unprivileged_userns", "1") {
        return Some(Advice::Apparmor);
    }
    let switches = [
        "user.max_user_namespaces",
        "kernel.unprivileged_userns_clone",
    ];
    let setting = switches.into_iter().find(|setting| is(setting, "0"))?;
    Some(Advice::SwitchedOff { setting })
}
