//! A language's own randomness follows from the case's seed, with no help from the student.

use crate::support::{Desk, Graded, java};

const SEEDS: &str = r#"case = [
    { name = "one", seed = 1, stdout = "?" },
    { name = "two", seed = 2, stdout = "?" },
    { name = "one-again", seed = 1, args = ["another run"], stdout = "?" },
]"#;

/// `source` prints a line for each source of chance, and last one that was seeded with a constant.
fn assert_seeded(file: &str, source: &str, from_constant: &str) {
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
    assert_seeded(
        "Main.java",
        &java(&format!("{shuffle}\n{prints}")),
        "-1170105035",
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
            srand(time(NULL));
            printf("%d\n", rand());
            srand(42);
            printf("%d\n", rand() == own);
        }"#;
    assert_seeded("main.c", source, "1");
}

#[test]
#[cfg(target_os = "linux")]
fn random_device_repeats() {
    let source = r#"#include <cstdio>
        #include <random>
        int main() { std::printf("%u\n%lu\n", std::random_device{}(), std::mt19937{}()); }"#;
    assert_seeded("main.cpp", source, "3499211612");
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
    assert_seeded("main.py", source, "0.6394267984578837");
}
