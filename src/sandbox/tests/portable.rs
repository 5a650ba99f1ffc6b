//! The code that macOS runs, tried on Linux.

use super::*;

fn spawn(script: &str, limits: Limits) -> Process {
    let command = Command {
        limits,
        ..shell(script)
    };
    crate::sandbox::portable::start(&command, Stdio::Piped).unwrap()
}

#[test]
fn silence_stands_in_for_waiting_and_says_so() {
    let mut process = spawn("read name; echo hello $name", LIMITS);
    assert_eq!(
        process.wait(Until::Input).unwrap(),
        Event::WantsInput { observed: false }
    );
    process.send(b"you\n");
    assert_eq!(printed(to_the_end(process)), "hello you\n");
}

#[test]
fn the_silence_of_many_turns_is_no_timeout_but_endless_silence_is() {
    let wall = Duration::from_secs(2);
    let mut process = spawn(
        "while read line; do echo $line; done",
        Limits { wall, ..LIMITS },
    );
    for turn in 0..10 {
        assert_ne!(process.wait(Until::Input).unwrap(), Event::Ended, "{turn}");
        process.send(b"again\n");
    }
    while process.wait(Until::Input).unwrap() != Event::Ended {}
    assert_eq!(process.finish().unwrap().end, End::Exceeded(Limit::Wall));
}

#[test]
fn a_background_child_is_ended_with_the_program() {
    let process = spawn("(sleep 0.5; echo late) & echo done", LIMITS);
    assert_eq!(printed(to_the_end(process)), "done\n");
}

#[test]
fn time_output_and_scratch_are_limited() {
    let short = Duration::from_millis(200);
    for (script, limits, limit) in [
        (
            "sleep 30",
            Limits {
                wall: short,
                ..LIMITS
            },
            Limit::Wall,
        ),
        (
            ":",
            Limits {
                cpu: Duration::from_micros(1),
                ..LIMITS
            },
            Limit::Cpu,
        ),
        ("yes", LIMITS, Limit::Output),
        (
            "head -c 2000000 /dev/zero >f; sleep 30",
            LIMITS,
            Limit::Scratch,
        ),
    ] {
        assert_eq!(to_the_end(spawn(script, limits)).end, End::Exceeded(limit));
    }
}
