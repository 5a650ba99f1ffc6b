package testat.junit;

import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Has JUnit 4's own runners find and run the tests. */
final class Junit4 extends RunListener implements Consumer<Tally> {
    /** JUnit makes up a test of this name for a class that it can't run. */
    private static final String NO_TEST = "initializationError";

    private Tally tally;

    /** The class of the test that comes after each, since what runs between two sets up the second. */
    private final Map<Description, String> nextClass = new HashMap<>();

    private boolean isSettled;

    @Override
    public void accept(Tally own) {
        tally = own;
        List<Class<?>> classes = new ArrayList<>();
        List<Class<?>> others = new ArrayList<>();
        for (Class<?> type : tally.classes()) {
            if (holdsOtherClasses(type)) {
                classes.add(type);
            } else if (holdsTests(type)) {
                others.add(type);
            }
        }
        classes.addAll(others);
        // A class that a suite has run is not run again.
        Set<String> done = new HashSet<>();
        for (Class<?> type : classes) {
            if (done.add(type.getName())) {
                tally.enter(tally.scopeOf(type.getName()));
                Runner runner = Request.aClass(type).getRunner();
                addClasses(runner.getDescription(), done);
                run(runner);
            }
        }
    }

    private static boolean holdsOtherClasses(Class<?> type) {
        RunWith runner = type.getAnnotation(RunWith.class);
        return runner != null
                && Suite.class.isAssignableFrom(runner.value())
                && !Parameterized.class.isAssignableFrom(runner.value());
    }

    /** This is how Maven and Gradle tell a test class from a helper. */
    private static boolean holdsTests(Class<?> type) {
        boolean found =
                type.isAnnotationPresent(RunWith.class)
                        || junit.framework.Test.class.isAssignableFrom(type);
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                found |= method.isAnnotationPresent(Test.class);
            }
        }
        return found && !Modifier.isAbstract(type.getModifiers());
    }

    private static void addClasses(Description node, Set<String> names) {
        names.add(node.getClassName());
        for (Description child : node.getChildren()) {
            addClasses(child, names);
        }
    }

    private void run(Runner runner) {
        try {
            new Wanted().apply(runner);
        } catch (NoTestsRemainException none) {
            return;
        }
        Map<String, List<Description>> runs = new LinkedHashMap<>();
        Description previous = null;
        for (Description test : leaves(runner.getDescription())) {
            if (isTest(test)) {
                runs.putIfAbsent(scope(test), new ArrayList<>());
                runs.get(scope(test)).add(test);
            } else if (tally.onlyLists() && test.getMethodName() != null) {
                tally.failed(scope(test), null, new IllegalStateException("JUnit can't run it"));
            }
            nextClass.put(previous, tally.scopeOf(test.getClassName()));
            previous = test;
        }
        for (Map.Entry<String, List<Description>> test : runs.entrySet()) {
            tally.found(
                    test.getKey(), test.getValue().size(), test.getValue().get(0).getClassName());
        }
        if (!tally.onlyLists()) {
            tally.enter(nextClass.getOrDefault(null, ""));
            JUnitCore core = new JUnitCore();
            core.addListener(this);
            core.run(runner);
        }
    }

    private static List<Description> leaves(Description node) {
        List<Description> leaves = new ArrayList<>(node.isTest() ? List.of(node) : List.of());
        for (Description child : node.getChildren()) {
            leaves.addAll(leaves(child));
        }
        return leaves;
    }

    private static boolean isTest(Description node) {
        return node.isTest()
                && node.getMethodName() != null
                && !node.getMethodName().equals(NO_TEST);
    }

    /** A run with parameters is called `name[0]` or `name(1, 2)`. */
    private static int endOfName(String method) {
        return method.split("[\\[(]", 2)[0].length();
    }

    private String scope(Description leaf) {
        String owner = tally.scopeOf(leaf.getClassName());
        if (!isTest(leaf)) {
            return owner;
        }
        String method = leaf.getMethodName();
        return owner + Tally.SEPARATOR + method.substring(0, endOfName(method));
    }

    private static String runOf(Description node) {
        String method = isTest(node) ? node.getMethodName() : "";
        return endOfName(method) < method.length() ? method.substring(endOfName(method)) : null;
    }

    @Override
    public void testStarted(Description test) {
        isSettled = false;
        if (isTest(test)) {
            tally.began(scope(test), runOf(test));
        }
    }

    /** What goes wrong around a class or a suite fails each of its tests. */
    @Override
    public void testFailure(Failure failure) {
        Description node = failure.getDescription();
        if (!isSettled || !isTest(node)) {
            for (Description test : leaves(node)) {
                tally.failed(scope(test), runOf(test), failure.getException());
            }
        }
        isSettled = true;
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        testIgnored(failure.getDescription());
        isSettled = true;
    }

    @Override
    public void testIgnored(Description node) {
        for (Description test : leaves(node)) {
            tally.skipped(scope(test));
        }
    }

    @Override
    public void testFinished(Description test) {
        if (!isSettled && isTest(test)) {
            tally.passed(scope(test));
        }
        tally.enter(nextClass.getOrDefault(test, ""));
    }

    private final class Wanted extends Filter {
        @Override
        public boolean shouldRun(Description node) {
            boolean isWanted = false;
            for (Description leaf : leaves(node)) {
                isWanted |= tally.isWanted(scope(leaf));
            }
            return isWanted;
        }

        @Override
        public String describe() {
            return "the tests that testat asked for";
        }
    }
}
