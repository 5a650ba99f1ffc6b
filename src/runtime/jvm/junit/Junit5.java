package testat.junit;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the tests in its arguments with JUnit 5's own launcher. */
public final class Junit5 implements TestExecutionListener, PostDiscoveryFilter {
    private final Tally tally;
    private final String className;
    private TestPlan plan;

    private Junit5(Tally tally, String className) {
        this.tally = tally;
        this.className = className;
    }

    /** Nothing is looked up on the class path, where a student's files could register an engine. */
    public static void main(String[] arguments) throws ClassNotFoundException {
        Tally tally = new Tally(arguments);
        Launcher launcher =
                LauncherFactory.create(
                        LauncherConfig.builder()
                                .enableTestEngineAutoRegistration(false)
                                .enableTestExecutionListenerAutoRegistration(false)
                                .addTestEngines(new org.junit.jupiter.engine.JupiterTestEngine())
                                .build());
        for (String name : tally.classes()) {
            Junit5 observer = new Junit5(tally, name);
            launcher.execute(
                    LauncherDiscoveryRequestBuilder.request()
                            .selectors(DiscoverySelectors.selectClass(tally.load(name)))
                            .configurationParameter(
                                    "junit.jupiter.execution.parallel.enabled", "false")
                            .configurationParameter(
                                    "junit.jupiter.extensions.autodetection.enabled", "false")
                            .filters(observer)
                            .build(),
                    observer);
        }
        tally.end();
    }

    /** Null unless it is a wanted test of this class. */
    private String test(TestSource source) {
        String test =
                source instanceof MethodSource method
                        ? tally.id(method.getClassName(), method.getMethodName())
                        : "";
        return test.startsWith(className + "#") && tally.isWanted(test) ? test : null;
    }

    /** The node of a test's method. What it makes while it runs lies below that. */
    private TestIdentifier method(TestIdentifier node) {
        TestIdentifier above = plan.getParent(node).map(this::method).orElse(null);
        return above != null || test(node.getSource().orElse(null)) == null ? above : node;
    }

    private String scope(TestIdentifier node) {
        TestIdentifier method = method(node);
        return method == null ? className : test(method.getSource().orElseThrow());
    }

    @Override
    public FilterResult apply(TestDescriptor node) {
        String test = test(node.getSource().orElse(null));
        if (test != null) {
            tally.expect(test);
        }
        return FilterResult.includedIf(test != null || !node.getChildren().isEmpty());
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        tally.began(scope(node));
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        tally.skipped(scope(node));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            tally.failed(scope(node), result.getThrowable().orElseGet(AssertionError::new));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            tally.skipped(scope(node));
        }
        if (node.equals(method(node))) {
            tally.finished(scope(node));
        }
    }
}
