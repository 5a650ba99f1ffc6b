package testat.junit;

import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Has JUnit 5's own launcher find and run the tests. */
final class Junit5 implements Consumer<Tally>, TestExecutionListener, PostDiscoveryFilter {
    private static final List<String> METHODS = List.of("method", "test-template", "test-factory");

    private final Map<String, Place> places = new HashMap<>();
    private Tally tally;
    private boolean hasMadeRuns;

    @Override
    public void accept(Tally own) {
        tally = own;
        Launcher launcher =
                LauncherFactory.create(
                        LauncherConfig.builder()
                                .enableTestEngineAutoRegistration(false)
                                .enableTestExecutionListenerAutoRegistration(false)
                                .addTestEngines(new JupiterTestEngine())
                                .build());
        LauncherDiscoveryRequestBuilder builder =
                LauncherDiscoveryRequestBuilder.request()
                        // The limits are those of the one test that runs.
                        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                        .filters(this);
        for (Class<?> type : tally.classes()) {
            builder.selectors(DiscoverySelectors.selectClass(type));
        }
        LauncherDiscoveryRequest request = builder.build();
        if (tally.onlyLists()) {
            testPlanExecutionStarted(launcher.discover(request));
        } else {
            launcher.execute(request, this);
        }
    }

    @Override
    public FilterResult apply(TestDescriptor node) {
        return FilterResult.includedIf(tally.isWanted(place(node.getUniqueId()).scope));
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        Map<String, Integer> overloads = new HashMap<>();
        List<TestIdentifier> methods = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(root)) {
                Place place = place(node);
                if (place.isInTest) {
                    int before = overloads.getOrDefault(place.scope, 0);
                    overloads.put(place.scope, before + 1);
                    if (before == 0) {
                        methods.add(node);
                    }
                }
            }
        }
        for (TestIdentifier node : methods) {
            String id = place(node).scope;
            MethodSource source = (MethodSource) node.getSource().orElseThrow();
            tally.found(id, overloads.get(id), source.getClassName());
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        Place place = place(node);
        hasMadeRuns = place.isRun;
        if (place.isInTest) {
            tally.began(place.scope, runOf(node, place));
        } else {
            tally.enter(place.scope);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        Place place = place(node);
        hasMadeRuns = place.isRun;
        tally.skipped(place.scope);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Place place = place(node);
        // A factory may make no test at all, and has then passed.
        boolean counts = node.isTest() || (place.isInTest && !hasMadeRuns);
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            Throwable thrown = result.getThrowable().orElse(new AssertionError());
            tally.failed(place.scope, runOf(node, place), thrown);
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            tally.skipped(place.scope);
        } else if (counts) {
            tally.passed(place.scope);
        }
        if (!place.isRun) {
            tally.enter(
                    place.scope.substring(
                            0, Math.max(0, place.scope.lastIndexOf(Tally.SEPARATOR))));
        }
    }

    private static String runOf(TestIdentifier node, Place place) {
        return place.isRun ? node.getDisplayName() : null;
    }

    /** A run is what a test's method makes while it runs, such as one call with parameters. */
    private record Place(String scope, boolean isInTest, boolean isRun) {}

    private Place place(TestIdentifier node) {
        String id = node.getUniqueId();
        if (!places.containsKey(id)) {
            places.put(id, place(UniqueId.parse(id)));
        }
        return places.get(id);
    }

    private Place place(UniqueId id) {
        String scope = "";
        List<UniqueId.Segment> segments = id.getSegments();
        for (int index = 0; index < segments.size(); index++) {
            String type = segments.get(index).getType();
            String name = segments.get(index).getValue();
            if (METHODS.contains(type)) {
                String method = name.substring(0, name.indexOf('('));
                return new Place(
                        scope + Tally.SEPARATOR + method, true, index + 1 < segments.size());
            } else if (type.equals("class") || type.equals("class-template")) {
                scope = tally.scopeOf(name);
            } else if (type.startsWith("nested-class")) {
                scope += Tally.SEPARATOR + name;
            }
        }
        return new Place(scope, false, false);
    }
}
