//! `class` and `has`.

use super::*;
use crate::classes::run;
use crate::support::check_one;

const STACK: &str = "package shop;
import java.util.*;
public class Stack<E> extends Base implements Comparable<Stack<E>> {
    private int size;
    public static final int MOST = 3;
    public Stack(int room) { }
    public E top() { return null; }
    public boolean isempty() { return true; }
    public int count(String... names) { return 0; }
    public ArrayList<E> all() { return null; }
    void clear() { }
    public int compareTo(Stack<E> other) { return 0; }
}
abstract class Base implements Cloneable { public String name() { return null; } }";

const IN_PYTHON: &str = "
class Base:
    def name(self): pass
class Stack(Base):
    def __init__(self, room=3): self.items = []
    def Peek(self): pass
    def push(self, item, twice): pass
def mean(numbers): pass
";

/// Each row is a class, what it has to have, and the end of the message if it does not.
#[track_caller]
fn assert_messages(file: &str, code: &str, rows: &[(&str, &str, &str)]) {
    let case = |(class, has, _): &(&str, &str, &str)| {
        format!("[[case]]\nname = '{class} {has}'\nclass = '{class}'\nhas = ['{has}']\n")
    };
    let graded = check_one(&rows.iter().map(case).collect::<String>(), file, code);
    for (class, has, end) in rows {
        let message = graded.case(&format!("{class} {has}"))["message"]
            .as_str()
            .unwrap_or("");
        assert!(
            message.ends_with(end) && message.is_empty() == end.is_empty(),
            "{has}: {message}"
        );
    }
}

#[test]
fn java_declarations_are_found_or_the_nearest_is_named() {
    assert_messages(
        "Stack.java",
        STACK,
        &[
            ("Stack", "public Stack(int capacity)", ""),
            ("Stack", "private int size", ""),
            ("Stack", "public static final int MOST", ""),
            ("Stack", "public T top()", ""),
            ("Stack", "public List<E> all()", ""),
            ("Stack", "public String name()", ""),
            ("Stack", "int count(String[])", ""),
            ("Stack", "extends Base", ""),
            ("Stack", "implements Cloneable", ""),
            ("Base", "abstract class Base", ""),
            (
                "Stack",
                "public E peek()",
                "Stack has no public E peek(); you have public E top()",
            ),
            (
                "Stack",
                "public boolean isEmpty()",
                "you have public boolean isempty()",
            ),
            (
                "Stack",
                "public static int count(String...)",
                "you have public int count(String[])",
            ),
            ("Stack", "public void clear()", "you have void clear()"),
            ("Stack", "public Stack()", "you have public Stack(int)"),
            ("Stack", "private long size", "you have private int size"),
            ("Stack", "public void push(E)", "has no public void push(E)"),
            (
                "Base",
                "implements Runnable",
                "you have implements Cloneable",
            ),
            ("Stak", "int size", "there is no class Stak; you have Stack"),
        ],
    );
}

#[test]
fn python_declarations_are_found_or_the_nearest_is_named() {
    assert_messages(
        "shop.py",
        IN_PYTHON,
        &[
            ("Stack", "__init__(room)", ""),
            ("Stack", "def name(self)", ""),
            ("Stack", "items", ""),
            ("Stack", "extends Base", ""),
            ("Base", "__init__()", ""),
            ("shop", "mean(values)", ""),
            ("Stack", "peek()", "you have Peek()"),
            ("Stack", "push(item)", "you have push(item, twice)"),
        ],
    );
}

#[test]
fn record_fills_an_empty_list_with_what_the_reference_then_passes() {
    let desk = Desk::with_exercise(
        "reference = 'Stack.java'\n[[case]]\nname = 'api'\nclass = 'Stack'\nhas = []",
    );
    desk.write("exercise/Stack.java", STACK)
        .write("submission/Stack.java", STACK);
    run(&desk, "record exercise").success();
    let recorded = desk.read("exercise/exercise.toml");
    assert!(
        recorded.contains("\"public E top()\"") && recorded.contains("\"extends Base\""),
        "{recorded}"
    );
    assert!(!recorded.contains("size"), "{recorded}");
    desk.check().assert_passed();
}
