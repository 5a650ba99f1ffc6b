package testat.junit;

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs the tests in its arguments with JUnit 4's own runners. */
public final class Junit4 extends RunListener {
    private final Tally tally;
    private final String className;

    private Junit4(Tally tally, String className) {
        this.tally = tally;
        this.className = className;
    }

    public static void main(String[] arguments) throws ClassNotFoundException {
        Tally tally = new Tally(arguments);
        for (String name : tally.classes()) {
            new Junit4(tally, name).run(Request.aClass(tally.load(name)).getRunner());
        }
        tally.end();
    }

    private void run(Runner runner) {
        try {
            new Wanted().apply(runner);
        } catch (NoTestsRemainException none) {
            return;
        }
        count(runner.getDescription());
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(runner);
    }

    private void count(Description node) {
        tally.expect(scope(node));
        for (Description child : node.getChildren()) {
            count(child);
        }
    }

    /** The whole class, for what is not one of its tests. A parameterised one is called name[0]. */
    private String scope(Description node) {
        String test =
                tally.id(node.getClassName(), String.valueOf(node.getMethodName()).split("\\[")[0]);
        return test.startsWith(className + "#") && tally.isWanted(test) ? test : className;
    }

    @Override
    public void testStarted(Description test) {
        tally.began(scope(test));
    }

    @Override
    public void testFailure(Failure failure) {
        tally.failed(scope(failure.getDescription()), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        tally.skipped(scope(failure.getDescription()));
    }

    @Override
    public void testIgnored(Description test) {
        tally.skipped(scope(test));
    }

    @Override
    public void testFinished(Description test) {
        if (!scope(test).equals(className)) {
            tally.finished(scope(test));
        }
    }

    private final class Wanted extends Filter {
        @Override
        public boolean shouldRun(Description node) {
            return !node.isTest() || !scope(node).equals(className);
        }

        @Override
        public String describe() {
            return "the tests that testat asked for";
        }
    }
}
