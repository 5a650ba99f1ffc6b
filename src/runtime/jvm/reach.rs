//! Tells from class files whether a program can do anything but compute, read stdin and print.
//!
//! Only such a program may run in a kept JVM: it can leave nothing behind for the next run, and it
//! can't tell that JVM from a new one. What is not listed here is taken to reach further.

use super::class_file::{ClassFile, Member};
use super::main_class::is_classic_main;

/// Packages in which all classes are harmless.
const PACKAGES: &str = "java/math java/text java/time java/time/format java/time/temporal java/nio/charset \
    java/util/function java/util/random java/util/regex java/util/stream java/lang/runtime testat/hooks testat/drivers";

/// Harmless classes, by package. Their nested classes count too, and so do all exceptions.
const CLASSES: [(&str, &str); 5] = [
    (
        "java/lang",
        "Appendable AssertionError AutoCloseable Boolean Byte CharSequence Character Comparable Double Enum Error \
         Float IncompatibleClassChangeError Integer Iterable Long Math Number Object Record Runnable Short StrictMath \
         String StringBuffer StringBuilder Throwable",
    ),
    ("java/lang/invoke", "LambdaMetafactory StringConcatFactory"),
    (
        "java/io",
        "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream \
         ByteArrayOutputStream Closeable InputStream InputStreamReader LineNumberReader OutputStream \
         OutputStreamWriter PrintStream PrintWriter Reader StreamTokenizer StringReader Writer",
    ),
    (
        "java/util",
        "ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Date Deque DoubleSummaryStatistics \
         EnumMap EnumSet HashMap HashSet Hashtable IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet \
         LinkedList List ListIterator Locale LongSummaryStatistics Map NavigableMap NavigableSet Objects Optional \
         OptionalDouble OptionalInt OptionalLong PriorityQueue Queue Random Scanner Set SortedMap SortedSet Stack \
         StringJoiner StringTokenizer TreeMap TreeSet UUID Vector",
    ),
    (
        "java/util/concurrent/atomic",
        "AtomicBoolean AtomicInteger AtomicLong AtomicReference",
    ),
];

/// Classes of which only these members are harmless.
const MEMBERS: [(&str, &str); 4] = [
    (
        "java/lang/System",
        "in out err arraycopy lineSeparator currentTimeMillis nanoTime",
    ),
    (
        "java/util/concurrent/TimeUnit",
        "sleep SECONDS MILLISECONDS MICROSECONDS NANOSECONDS",
    ),
    (
        "java/lang/Class",
        "desiredAssertionStatus getName getSimpleName",
    ),
    (
        "java/security/SecureRandom",
        "nextBoolean nextBytes nextDouble nextFloat nextInt nextLong ints",
    ),
];

/// Methods that, in whichever class, show how the JVM was started or change it for later runs.
const TELLING_METHODS: &str =
    "available ready skip getStackTrace setDefault getBoolean getInteger getLong wait";

/// `classes` have been redirected to the hooks.
pub fn is_self_contained(classes: &[ClassFile], main_class: &str) -> bool {
    let is_own = |name: &str| classes.iter().any(|class| class.name() == name);
    let is_plain = |class: &ClassFile| {
        let is_foreign = ["java/", "javax/", "jdk/", "sun/", "testat/"]
            .iter()
            .any(|prefix| class.name().starts_with(prefix));
        // A finaliser would run on another thread, perhaps during a later case.
        let has_finaliser = class.methods.iter().any(|method| method.name == "finalize");
        let stays_inside =
            |member: Member| !is_telling(&member) && (is_own(member.owner) || is_harmless(&member));
        !is_foreign && !has_finaliser && class.members().all(stays_inside)
    };
    let starts_classically = |class: &ClassFile| {
        class.name().replace('/', ".") == main_class && class.methods.iter().any(is_classic_main)
    };
    let starts_in_ours = main_class.starts_with("testat.drivers.");
    classes.iter().all(is_plain) && (starts_in_ours || classes.iter().any(starts_classically))
}

fn is_harmless(member: &Member) -> bool {
    let (package, class) = member.owner.rsplit_once('/').unwrap_or_default();
    let class = class.split('$').next().unwrap_or(class);
    let is_array = member.owner.starts_with('[');
    is_array
        || lists(PACKAGES, package) && class != "StreamSupport"
        || CLASSES.iter().any(|(own, classes)| {
            *own == package && (lists(classes, class) || class.ends_with("Exception"))
        })
        || MEMBERS
            .iter()
            .any(|(owner, names)| *owner == member.owner && lists(names, member.name))
}

fn is_telling(member: &Member) -> bool {
    let Member {
        owner,
        name,
        descriptor,
        ..
    } = *member;
    let opens_a_file = owner.starts_with("java/io/Print")
        && name == "<init>"
        && descriptor.starts_with("(Ljava/lang/String;");
    // The real System.out holds single bytes back, and loses them at exit.
    let holds_back = name == "write"
        && descriptor == "(I)V"
        && !owner.ends_with("Writer")
        && owner != "java/io/ByteArrayOutputStream";
    let is_method = descriptor.starts_with('(');
    opens_a_file
        || holds_back
        || (is_method && (lists(TELLING_METHODS, name) || name.starts_with("parallel")))
}

pub fn lists(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|listed| listed == word)
}
