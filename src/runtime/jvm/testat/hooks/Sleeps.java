package testat.hooks;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Stands in for the JDK's ways to sleep, so that a check with many runs need not wait for pauses. */
public final class Sleeps {
    /** A program that sleeps until the clock says so must not spin for good. */
    private static final int MOST_SKIPPED = 100_000;

    private static int skipped;

    private Sleeps() {}

    static void forget() {
        skipped = 0;
    }

    public static void sleep(long millis) throws InterruptedException {
        if (millis < 0 || !isSkipped()) {
            Thread.sleep(millis);
        }
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0 || !isSkipped()) {
            Thread.sleep(millis, nanos);
        }
    }

    public static void sleep(Duration time) throws InterruptedException {
        sleep(TimeUnit.NANOSECONDS, time.toNanos());
    }

    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        if (!isSkipped()) {
            unit.sleep(time);
        }
    }

    /** Among several threads, a pause may decide what happens first. */
    private static boolean isSkipped() {
        return Hooks.isSet("TESTAT_SKIP_SLEEP")
                && Thread.activeCount() == 1
                && skipped++ < MOST_SKIPPED;
    }
}
