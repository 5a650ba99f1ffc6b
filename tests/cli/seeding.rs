//! A language's own randomness follows from the case's seed, with no help from the student.

use crate::support::{Desk, Graded, java};

const SEEDS: &str = r#"case = [
    { name = "one", seed = 1, stdout = "?" },
    { name = "two", seed = 2, stdout = "?" },
    { name = "one-again", seed = 1, args = ["another run"], stdout = "?" },
]"#;

/// `source` prints a line for each source of chance, and last one that was seeded with a constant.
/// Returns the other lines for the seed 1. Users' recorded cases rest on those, so they must never change.
fn assert_seeded(file: &str, source: &str, from_constant: &str) -> Vec<String> {
    let desk = Desk::with_exercise(SEEDS);
    desk.write(&format!("submission/{file}"), source);
    let [fast, fresh] = [&[][..], &["--fresh"]].map(|options| {
        let graded = Graded::by(
            desk.testat()
                .args(["check", "exercise", "submission"])
                .args(options),
        );
        assert_eq!(
            graded.verdicts(),
            ["wrong-output"; 3],
            "{:#}",
            graded.submission()
        );
        ["one", "two", "one-again"].map(|case| {
            graded.case(case)["evidence"]["output"]["lines"]
                .as_array()
                .unwrap()
                .clone()
        })
    });
    assert_eq!(fast, fresh);
    let [mut one, mut two, one_again] = fast;
    assert_eq!(one, one_again);
    assert_eq!([one.pop().unwrap(), two.pop().unwrap()], [from_constant; 2]);
    for (line, (one, two)) in one.iter().zip(&two).enumerate() {
        assert_ne!(one, two, "line {}", line + 1);
    }
    serde_json::from_value(one.into()).unwrap()
}

#[test]
fn javas_sources_of_chance_repeat() {
    let draws = [
        "Math.random()",
        "new Random().nextLong()",
        "new Random(System.currentTimeMillis()).nextLong()",
        "new Random(System.nanoTime()).nextLong()",
        "new Random() { }.nextLong()",
        "((java.util.function.Supplier<Random>) Random::new).get().nextLong()",
        "java.util.concurrent.ThreadLocalRandom.current().nextLong(1, 1L << 40)",
        "new java.security.SecureRandom().nextLong()",
        "java.security.SecureRandom.getInstanceStrong().nextLong()",
        "java.util.random.RandomGenerator.getDefault().nextLong()",
        "UUID.randomUUID()",
        "letters",
        // Switches have instructions of varying length, which the rewriting has to step over.
        "switch (args.length) { case 7, 8, 9 -> 0; default -> switch (args.length) { case 5, 5000 -> 0; default -> new Random().nextLong(); }; }",
        "new Random(42).nextInt()",
    ];
    let prints = draws
        .map(|draw| format!("System.out.println({draw});"))
        .join("\n");
    let shuffle = r#"List<String> letters = Arrays.asList("ABCDEFGHIJKL".split("")); Collections.shuffle(letters);"#;
    let drawn = assert_seeded(
        "Main.java",
        &java(&format!("{shuffle}\n{prints}")),
        "-1170105035",
    );
    assert_eq!(
        drawn,
        [
            "0.83895977527064",
            "-3997102450831994253",
            "-2639927205957091348",
            "7802567823016795987",
            "5741367485389392787",
            "-6124255374543928545",
            "554623161146",
            "4647165307717047786",
            "6273667019142741773",
            "-7787288318309644620",
            "0d5a528a-f357-4065-9dd3-65ada3b7c858",
            "[G, A, I, L, F, C, E, H, J, K, B, D]",
            "-4617054839953086790"
        ]
    );
}

#[test]
fn srand_of_the_time_repeats() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main(void) {
            srand(42);
            int own = rand();
            time_t now = time(NULL);
            srand(now);
            printf("%ld\n%d\n", (long) now, rand());
            srand(42);
            printf("%d\n", rand() == own);
        }"#;
    // What `rand` makes of the time is up to the C library.
    assert_eq!(assert_seeded("main.c", source, "1")[..1], ["1564192031"]);
}

#[test]
#[cfg(target_os = "linux")]
fn random_device_repeats() {
    let source = r#"#include <cstdio>
        #include <random>
        int main() { std::printf("%u\n%lu\n", std::random_device{}(), std::mt19937{}()); }"#;
    assert_eq!(
        assert_seeded("main.cpp", source, "3499211612"),
        ["1466197071"]
    );
}

#[test]
fn pythons_random_repeats() {
    let source = "import random, secrets, time
print(random.random())
print(random.Random().random())
print(random.SystemRandom().random())
print(secrets.randbelow(10**9))
random.seed()
print(random.random())
random.seed(time.time())
print(random.random())
random.seed(42)
print(random.random())";
    assert_eq!(
        assert_seeded("main.py", source, "0.6394267984578837"),
        [
            "0.8767441296335536",
            "0.33785244291664107",
            "0.8376448170545582",
            "849528342",
            "0.28500326823860567",
            "0.5611760050032851"
        ]
    );
}
