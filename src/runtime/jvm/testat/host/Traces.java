package testat.host;

import java.util.Arrays;

/** Makes a stack trace look as it would in a JVM of the program's own. */
final class Traces {
    /** Causes can form a ring. Frames that are left beyond this depth put the run in doubt. */
    private static final int DEEPEST_CAUSE = 8;

    private Traces() {}

    static void printAsLauncherWould(Throwable uncaught) {
        dropHostFrames(uncaught, DEEPEST_CAUSE);
        System.err.print("Exception in thread \"main\" ");
        uncaught.printStackTrace(System.err);
    }

    private static void dropHostFrames(Throwable thrown, int depthLeft) {
        if (thrown == null || depthLeft == 0) {
            return;
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        int own = frames.length;
        while (own > 0 && isHost(frames[own - 1].getClassName())) {
            own--;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, own));
        dropHostFrames(thrown.getCause(), depthLeft - 1);
        for (Throwable suppressed : thrown.getSuppressed()) {
            dropHostFrames(suppressed, depthLeft - 1);
        }
    }

    private static boolean isHost(String name) {
        return name.startsWith("testat.host.")
                || name.startsWith("jdk.internal.reflect.")
                || name.startsWith("java.lang.reflect.");
    }
}
