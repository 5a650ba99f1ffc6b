package testat.junit;

import testat.drivers.Reports;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs a course's tests or only lists them, and tells testat what they come to. A test's id is
 * CLASS::METHOD, with any inner classes in between, and a scope is such an id or the start of one.
 *
 * <p>No static field leads here, so a student's code can't simply send reports of its own.
 */
public final class Tally {
    static final String SEPARATOR = "::";
    private static final int LONGEST_RUN = 200;

    /** Set by each method of the suite whose body did not compile. See cut.rs. */
    private static final String MISFIT = "testat.misfit";

    private final Reports reports = new Reports();
    private final List<String> classNames;
    private final Set<String> outermost = new HashSet<>();
    private final boolean onlyLists;
    private final Set<String> leftOut;

    private Tally(List<String> classNames) throws IOException {
        this.classNames = classNames;
        for (String name : classNames) {
            outermost.add(outermost(name));
        }
        String input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        List<String> order = List.of(input.split("\n"));
        onlyLists = !order.get(0).equals("run");
        leftOut = new HashSet<>(order.subList(1, order.size()));
    }

    /**
     * The first argument lists our classes for the versions of JUnit, and the others are the suite's.
     * After the secret, stdin has the order, which model/suite.rs describes.
     */
    @SuppressWarnings("unchecked")
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        // Maven, Gradle and the IDEs all do this for tests.
        Tally.class.getClassLoader().setDefaultAssertionStatus(true);
        Tally tally = new Tally(List.of(arguments).subList(1, arguments.length));
        for (String version : arguments[0].split(",")) {
            Class<?> launcher = Class.forName("testat.junit." + version);
            tally.enter("");
            ((Consumer<Tally>) launcher.getDeclaredConstructor().newInstance()).accept(tally);
        }
        tally.reports.send("\"ended\"");
        tally.reports.halt();
    }

    boolean onlyLists() {
        return onlyLists;
    }

    /** Those that can be made by themselves. The framework decides which of them hold tests. */
    List<Class<?>> classes() {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : classNames) {
            try {
                Class<?> type = Class.forName(name, false, Tally.class.getClassLoader());
                boolean isStatic = type.isMemberClass() && Modifier.isStatic(type.getModifiers());
                if ((type.getEnclosingClass() == null || isStatic) && isWanted(scopeOf(name))) {
                    classes.add(type);
                }
            } catch (ClassNotFoundException | LinkageError missing) {
                failed(scopeOf(name), null, missing);
            }
        }
        return classes;
    }

    /** A class's package only counts where two classes have one name. */
    String scopeOf(String className) {
        String own = outermost(className);
        int namesakes = 0;
        for (String other : outermost) {
            namesakes += withoutPackage(other).equals(withoutPackage(own)) ? 1 : 0;
        }
        return (namesakes > 1 ? className : withoutPackage(className)).replace("$", SEPARATOR);
    }

    boolean isWanted(String scope) {
        int end = scope.lastIndexOf(SEPARATOR);
        return !leftOut.contains(scope) && (end < 0 || isWanted(scope.substring(0, end)));
    }

    void found(String id, int runs, String className) {
        Declaration test = Declaration.of(className, id.substring(id.lastIndexOf(':') + 1));
        reports.send(
                "{\"found\":{\"id\":"
                        + Reports.quote(id)
                        + ",\"owner\":"
                        + Reports.quote(test.owner())
                        + ",\"runs\":"
                        + runs
                        + ",\"seconds\":"
                        + test.seconds()
                        + ",\"weight\":"
                        + test.weight()
                        + ",\"is_hidden\":"
                        + test.isHidden()
                        + "}}");
    }

    void enter(String scope) {
        reports.send("entered", scope, "");
        drawAfresh();
    }

    void began(String id, String run) {
        System.clearProperty(MISFIT);
        reports.send("began", id, runField(run));
        drawAfresh();
    }

    void passed(String id) {
        String misfit = System.getProperty(MISFIT);
        if (misfit == null) {
            reports.send("passed", id, "");
        } else {
            failed(id, null, new LinkageError(misfit));
        }
    }

    void failed(String scope, String run, Throwable thrown) {
        String described = Reports.describe(thrown, outermost);
        reports.send("failed", scope, runField(run) + ",\"thrown\":" + described);
    }

    void skipped(String scope) {
        reports.send("skipped", scope, "");
    }

    /** Each test draws the same numbers, whichever ran before it. A generator with a seed of its own goes on. */
    private static void drawAfresh() {
        try {
            Class<?> world = Class.forName("testat.hooks.Hooks$World");
            world.getEnclosingClass().getMethod("enter", world).invoke(null, (Object) null);
        } catch (ReflectiveOperationException cause) {
            throw new IllegalStateException(cause);
        }
    }

    private static String runField(String run) {
        return run == null
                ? ""
                : ",\"run\":"
                        + Reports.quote(run.substring(0, Math.min(run.length(), LONGEST_RUN)));
    }

    private static String outermost(String className) {
        int end = className.indexOf('$');
        return end < 0 ? className : className.substring(0, end);
    }

    private static String withoutPackage(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
