//! Outlines and reaches of small programs in each grammar.

use super::*;
use crate::model::{File, Syntax};
use crate::text::split_folder;
use crate::toolchain::built_in_languages;

/// The paths that the first of `files` reaches, and the folders that its imports start from.
fn reached(files: &[(&str, &str)], looks_far: bool) -> (String, Vec<String>) {
    let mut languages = built_in_languages().iter();
    let language = languages.find(|own| own.is_source(files[0].0)).unwrap();
    let own = |(path, text): &(&str, &str)| (File::new(*path, *text), Owner::Student);
    let graph = Graph::new(language, files.iter().map(own));
    let reach = graph.reach(&Search {
        roots: &[0],
        home: split_folder(files[0].0).0,
        needs: &Needs::default(),
        favourites: &[],
        barred: &[],
        looks_far,
    });
    let mut paths = Vec::from_iter(reach.files.iter().map(|&file| files[file].0));
    paths.sort_unstable();
    (paths.join(" "), reach.search_folders)
}

#[test]
fn comments_and_literals_hide_each_other() {
    let code = r#"char k[] = {'\033','}'}; /* " */ puts("/* }"); // '"#;
    let expected = r#"char k[] = {'    ',' '};         puts("    ");     "#;
    assert_eq!(masked(Syntax::C, code), expected);
}

#[test]
fn only_top_level_code_names_a_java_file() {
    let code = "// public class Old\npackage a . b;\nclass First { public class Inner {} }\npublic final class Shop<T> { T item; Inner other; Cart cart; }";
    let found = outline(Some(Syntax::Java), code);
    assert_eq!(found.package, "a.b");
    assert_eq!(found.public_type.as_deref(), Some("Shop"));
    assert!(found.defines("First") && !found.defines("Inner"));
    assert!(found.uses.contains("Cart") && !found.uses.contains("T"));
}

#[test]
fn a_brace_in_front_of_the_class_does_not_change_its_heading() {
    for start in [
        "",
        "// public class Old {\n",
        "/* public class Old { */",
        "class First {}",
        "@SuppressWarnings({\"all\"})",
        "@Note(\"public class Old {\")",
    ] {
        let heading = java_heading(&format!(
            "package a; {start} public class Shop {{ int n; }}"
        ));
        assert_eq!(heading.package, "a");
        assert_eq!(heading.public_type.as_deref(), Some("Shop"), "{start}");
    }
}

#[test]
fn a_start_is_found_in_broken_code_too() {
    for (syntax, code, expected) in [
        (
            Syntax::Java,
            "class A { public static void main(String[] a) { int x = ",
            Starts::Yes,
        ),
        (Syntax::Java, "void main() {}", Starts::Perhaps),
        (
            Syntax::Java,
            "class A { String s = \"static void main(x\"; }",
            Starts::No,
        ),
        (Syntax::C, "main() { return 0; }", Starts::Yes),
        (
            Syntax::C,
            "#ifdef TEST\nint main(void) { return 0; }\n#endif",
            Starts::Perhaps,
        ),
        (Syntax::C, "/* int main() {} */ int f(void);", Starts::No),
        (Syntax::Cpp, "auto main() -> int { }", Starts::Yes),
        (Syntax::Python, "def f():\n    print(1)\nN = 3", Starts::No),
        (
            Syntax::Python,
            "import re\nWORD = re.compile('a')",
            Starts::Perhaps,
        ),
        (
            Syntax::Python,
            "if __name__ == '__main__':\n    main()",
            Starts::Yes,
        ),
    ] {
        assert_eq!(outline(Some(syntax), code).starts, expected, "{code}");
    }
    for code in [
        "int f() { if (1) { }\nint main() { f(); }",
        "int main( { f(); }",
    ] {
        assert_ne!(outline(Some(Syntax::C), code).starts, Starts::No, "{code}");
    }
}

#[test]
fn java_takes_the_class_that_it_can_see() {
    let files = [
        (
            "w2/app/Main.java",
            "package app; import util.*; import java.util.Stack; class Main { Cart c; Tool t; Stack s; int[] A; int n = A.length; List l; }",
        ),
        ("w2/app/Cart.java", "package app; class Cart {}"),
        ("w2/app/A.java", "package app; class A {}"),
        ("w2/app/Stack.java", "package app; class Stack {}"),
        ("w2/util/Tool.java", "package util; public class Tool {}"),
        ("w2/other/Tool.java", "package other; public class Tool {}"),
        ("w1/app/Cart.java", "package app; class Cart { int old; }"),
        ("w1/app/List.java", "package app; class List {}"),
    ];
    let near = "w2/app/Cart.java w2/app/Main.java w2/util/Tool.java";
    assert_eq!(reached(&files, false).0, near);
    assert_eq!(reached(&files, true).0, format!("w1/app/List.java {near}"));
}

#[test]
fn python_follows_packages_and_never_takes_a_far_file_for_a_standard_module() {
    let files = [
        (
            "w2/main.py",
            "import random, shop.cart\nfrom lib import tools",
        ),
        ("w2/shop/__init__.py", ""),
        (
            "w2/shop/cart.py",
            "from . import item\nfrom .price import total",
        ),
        ("w2/shop/item.py", ""),
        ("w2/shop/price.py", ""),
        ("w2/shop/unused.py", ""),
        ("lib/tools.py", ""),
        ("w1/random.py", ""),
    ];
    let (paths, folders) = reached(&files, false);
    assert_eq!(
        paths,
        "lib/tools.py w2/main.py w2/shop/__init__.py w2/shop/cart.py w2/shop/item.py w2/shop/price.py"
    );
    assert_eq!(folders, ["w2/", ""]);
}

#[test]
fn c_links_one_version_of_each_function_and_no_second_main() {
    let files = [
        (
            "src/main.c",
            "#include \"List.h\"\nint count;\nint main(void) { push(count); helper(); }",
        ),
        ("include/list.h", "void push(int);"),
        ("src/list_old.c", "void push(int n) { }"),
        ("src/list.c", "void push(int n) { (void)n; }"),
        ("src/misc.c", "void helper(void) {}"),
        ("src/counter.c", "int count;"),
        ("src/demo.c", "void helper(void) {}\nint main(void) {}"),
    ];
    let (paths, folders) = reached(&files, false);
    assert_eq!(paths, "include/list.h src/list.c src/main.c src/misc.c");
    assert_eq!(folders, ["include/"]);
}

#[test]
fn the_variables_of_a_function_that_a_macro_garbles_stay_its_own() {
    let code = "void clean(void) { int entry; FOR_EACH(entry, &all) { drop(entry) } }\nint all;";
    let found = outline(Some(Syntax::C), code);
    assert!(found.defines("all") && !found.defines("entry"));
}

#[test]
fn cpp_links_members_overloads_and_operators() {
    let files = [
        (
            "main.cpp",
            "#include \"a.h\"\n#include \"ops.h\"\nint main() { Stack s; s.push(); show(1); show(2.0); }",
        ),
        (
            "a.h",
            "struct Stack { void push(); }; void show(int); void show(double);",
        ),
        ("members.cpp", "void Stack::push() {}"),
        ("queue.cpp", "void Queue::push() {}"),
        ("whole.cpp", "void show(int) {}"),
        ("real.cpp", "void show(double) {}"),
        ("ops.h", ""),
        ("ops.cpp", "bool operator<(Stack, Stack) { return true; }"),
    ];
    assert_eq!(
        reached(&files, false).0,
        "a.h main.cpp members.cpp ops.cpp ops.h real.cpp whole.cpp"
    );
}

#[test]
fn another_projects_class_of_the_same_name_is_never_linked() {
    let files = [
        (
            "new/main.cpp",
            "#include \"Queue.h\"\nint main() { Queue q; q.pop(); }",
        ),
        ("new/Queue.h", "struct Queue { Queue(); void pop(); };"),
        ("new/Queue.cpp", "Queue::Queue() {}\nvoid Queue::pop() {}"),
        (
            "old/Queue.cpp",
            "Queue::Queue() {}\nvoid Queue::pop(int) {}",
        ),
        (
            "first/Queue.cpp",
            "Queue::Queue(int) {}\nvoid Queue::pop() {}",
        ),
    ];
    for looks_far in [false, true] {
        assert_eq!(
            reached(&files, looks_far).0,
            "new/Queue.cpp new/Queue.h new/main.cpp"
        );
    }
}

#[test]
fn paths_are_taken_apart_and_joined() {
    assert_eq!(common_folder(["a/b/c.py", "a/bc/d.py"]), "a/");
    assert_eq!(resolved("a/b/", "..\\c/./d").as_deref(), Some("a/c/d"));
    assert_eq!(resolved("a/", "../../d"), None);
    assert_eq!(relative_path("a/b/", "a/c/d.py"), "../c/d.py");
}

#[test]
fn fuzzing_outlines_and_masks_finds_no_panic() {
    let samples = [
        "package a.b; import static x.Y.*; public record P<T>(int ä) { void main() { f('\\'', \"\"\"\n\"\"\"); } }",
        "#include <a.h>\n#ifdef X\nstatic int (*f(int))[2], *g;\n#endif\nvoid A<T>::b::operator()(int &x) { R\"(\")\"; }",
        "from ..a . b import (c as d, e)\nx, y.z = f(k=1)\nclass Ä:\n  def g(self): return f'{x!r}'",
    ];
    crate::fuzz::fuzz_text(&samples, |text| {
        for syntax in [Syntax::Java, Syntax::C, Syntax::Cpp, Syntax::Python] {
            outline(Some(syntax), text);
            assert_eq!(masked(syntax, text).len(), text.len());
        }
    });
}
