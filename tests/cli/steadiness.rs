//! One program gets one mark, or else a person decides.

use std::collections::BTreeSet;

use crate::support::{Desk, Graded, check_one, java};

/// `count` cases that differ in nothing but what `keys` makes of their number.
fn cases(count: usize, keys: impl Fn(usize) -> String) -> String {
    (0..count)
        .map(|number| format!("[[case]]\nname = '{number}'\n{}\n", keys(number)))
        .collect()
}

/// What each case printed first, where that is not what was expected.
fn printed(graded: &Graded) -> Vec<String> {
    let cases = graded.submission()["cases"].as_array().unwrap().iter();
    cases
        .map(|case| {
            case["finding"]["actual"]
                .as_str()
                .unwrap_or_else(|| panic!("{case:#}"))
                .to_owned()
        })
        .collect()
}

fn distinct(graded: &Graded) -> usize {
    BTreeSet::from_iter(printed(graded)).len()
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a host that lets addresses be fixed, which Docker does not"]
fn addresses_and_so_unset_variables_repeat() {
    let source = "#include <stdio.h>\n#include <stdlib.h>
        int main(void) { int unset; printf(\"%p %p %p %d\", (void *)&unset, malloc(1), (void *)puts, unset); }";
    let exercise = cases(8, |number| {
        format!("seed = 1\nstdin = '{number}'\nstdout = '?'")
    });
    assert_eq!(distinct(&check_one(&exercise, "main.c", source)), 1);
}

#[test]
fn the_order_of_literal_maps_and_sets_follows_from_the_seed_and_changes_no_draw() {
    let desk = Desk::with_exercise(&cases(3, |number| format!("seed = {number}\nstdout = '?'")));
    let draw = "System.out.println(new Random().nextInt(1000));";
    let literals = "Map<String, Integer> map = Map.of(\"a\", 1, \"b\", 2, \"c\", 3, \"d\", 4);
        System.out.print(\"\" + map.keySet() + Set.of(1, 2, 3) + Set.copyOf(List.of(4, 5, 4)) + Map.ofEntries(Map.entry(6, 7), Map.entry(8, 9))
            + java.util.stream.Stream.of(1, 2).collect(java.util.stream.Collectors.toUnmodifiableSet()));
        if (!map.equals(new TreeMap<>(map))) System.exit(1);
        for (Runnable refused : List.<Runnable>of(() -> map.put(\"e\", 5), () -> map.get(null), () -> Set.of(1, 1), () -> Map.of(1, 2, 1, 3))) {
            try { refused.run(); System.exit(1); } catch (RuntimeException expected) { }
        }";
    desk.write("literals/Main.java", java(&format!("{literals}{draw}")))
        .write("plain/Main.java", java(draw));
    let check = |arguments: &[&str]| {
        printed(&Graded::by(
            desk.testat().args(["check", "exercise"]).args(arguments),
        ))
    };
    let fast = check(&["literals"]);
    assert_eq!(fast, check(&["literals", "--fresh"]));
    let (orders, draws): (BTreeSet<_>, Vec<_>) = fast
        .iter()
        .map(|line| line.rsplit_once(']').unwrap())
        .unzip();
    assert_eq!(orders.len(), 3);
    assert_eq!(draws, check(&["plain"]));
}

#[test]
fn a_recursion_gets_as_deep_in_every_run() {
    let source = "public class Main {
        static int depth;
        static long sum(int n) { depth++; return n + sum(n - 1); }
        public static void main(String[] a) { try { sum(0); } catch (StackOverflowError e) { System.out.println(depth); } }
    }";
    let graded = check_one(
        &cases(6, |_| "stdout = '?'".to_owned()),
        "Main.java",
        source,
    );
    let depths: BTreeSet<u32> = printed(&graded)
        .iter()
        .map(|depth| depth.parse().unwrap())
        .collect();
    let (least, most) = (depths.first().unwrap(), depths.last().unwrap());
    assert!(most - least < most / 20, "{depths:?}");
}

#[test]
fn many_prints_are_left_to_a_new_process_where_they_cost_more() {
    let exercise = cases(2, |number| {
        format!("stdin = '{}'\ncontains = '*'", 10 + 60_000 * number)
    });
    let body = "for (int n = new Scanner(System.in).nextInt(); n > 0; n--) System.out.print('*');";
    let graded = check_one(&exercise, "Main.java", java(body));
    assert_eq!(
        ["0", "1"].map(|case| graded.case(case)["usage"]["kept_jvm"] == true),
        [true, false]
    );
}

#[test]
fn a_verdict_that_changes_between_runs_is_left_to_a_person() {
    let source = "#include <stdio.h>\n#include <time.h>
        int main(void) { struct timespec now; timespec_get(&now, TIME_UTC); printf(\"%ld\", getchar() == 'x' ? now.tv_nsec / 1000 % 2 : 0); }";
    let exercise = cases(8, |number| {
        format!(
            "stdin = '{}'\nstdout = '0'",
            if number == 0 { '-' } else { 'x' }
        )
    });
    let graded = check_one(&exercise, "main.c", source);
    assert_eq!(
        graded.verdicts(),
        [&["passed"][..], &["needs-review"; 7]].concat()
    );
    assert_eq!(
        (graded.code, &graded.case("1")["finding"]["kind"]),
        (4, &"unsteady".into())
    );
}

#[test]
fn a_program_that_is_wrong_in_another_way_each_time_is_still_wrong() {
    let graded = check_one(
        "[[case]]\nname = 'a'\nstdout = '0'",
        "main.py",
        "import time\nprint(time.time_ns())",
    );
    assert_eq!(graded.verdicts(), ["wrong-output"]);
}
