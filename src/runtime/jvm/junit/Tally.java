package testat.junit;

import testat.drivers.Reports;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a framework's events into one result for each test, however often its method is run.
 * No static field leads here, so a student's code can't simply send reports of its own.
 */
final class Tally {
    private final Reports reports = new Reports();
    private final String packagePrefix;
    private final Set<String> wanted;
    private final Map<String, Integer> runsLeft = new HashMap<>();

    /** The arguments are the package, and then each test as CLASS#METHOD. */
    Tally(String[] arguments) {
        packagePrefix = arguments[0];
        wanted = new LinkedHashSet<>(List.of(arguments).subList(1, arguments.length));
    }

    Set<String> classes() {
        Set<String> classes = new LinkedHashSet<>();
        for (String test : wanted) {
            classes.add(test.substring(0, test.indexOf('#')));
        }
        return classes;
    }

    Class<?> load(String name) throws ClassNotFoundException {
        reports.send("began", name, "");
        return Class.forName(packagePrefix + name, false, Tally.class.getClassLoader());
    }

    String id(String className, String method) {
        return className.substring(Math.min(packagePrefix.length(), className.length()))
                + "#"
                + method;
    }

    boolean isWanted(String test) {
        return wanted.contains(test);
    }

    void expect(String test) {
        runsLeft.put(test, runsLeft.getOrDefault(test, 0) + 1);
    }

    /** Each test draws the same numbers, whichever ran before it. */
    void began(String test) {
        reports.send("began", test, "");
        try {
            Class<?> world = Class.forName("testat.hooks.Hooks$World");
            world.getEnclosingClass().getMethod("enter", world).invoke(null, (Object) null);
        } catch (ReflectiveOperationException cause) {
            throw new IllegalStateException(cause);
        }
    }

    void failed(String scope, Throwable thrown) {
        reports.send(
                "failed",
                scope,
                ",\"thrown\":" + Reports.describe(thrown, packagePrefix + scope.split("[#$]")[0]));
    }

    void skipped(String scope) {
        reports.send("skipped", scope, "");
    }

    /** A failure that was reported before still counts. */
    void finished(String test) {
        runsLeft.put(test, runsLeft.getOrDefault(test, 0) - 1);
        if (runsLeft.get(test) == 0) {
            reports.send("passed", test, "");
        }
    }

    void end() {
        reports.send("\"ended\"");
        Runtime.getRuntime().halt(0);
    }
}
