import java.util.Random;

/**
 * Random letters and numbers. Put this file beside your program and leave it as it is.
 *
 * <p>In your IDE the draws differ from run to run. A grader makes them repeat through the
 * environment variables TESTAT_SEED, TESTAT_DRAWS and TESTAT_TRACE.
 */
public final class Zufall {
    private static final String SCRIPT = setting("TESTAT_DRAWS");
    private static int scriptPosition = 0;
    private static long state = startState();
    private static long drawsToTrace = traceLength();

    private Zufall() {}

    /** Returns a letter from 'A' to {@code last}, each equally likely. */
    public static char zufallszeichen(char last) {
        if (last < 'A' || last > 'Z') {
            throw new IllegalArgumentException("zufallszeichen needs a capital letter from A to Z");
        }
        return (char) ('A' + zufallszahl(last - 'A' + 1));
    }

    /** Returns a number from 0 to {@code n - 1}, each equally likely. */
    public static synchronized int zufallszahl(int n) {
        if (n < 1) {
            throw new IllegalArgumentException("zufallszahl needs a number of at least 1");
        }
        long word = scriptPosition < SCRIPT.length() ? nextScripted() : nextSeeded();
        int value = (int) Long.remainderUnsigned(word, n);
        if (drawsToTrace > 0) {
            drawsToTrace--;
            trace(n, value);
        }
        return value;
    }

    private static long nextScripted() {
        int comma = SCRIPT.indexOf(',', scriptPosition);
        int end = comma < 0 ? SCRIPT.length() : comma;
        long word = Long.parseLong(SCRIPT.substring(scriptPosition, end));
        scriptPosition = end + 1;
        return word;
    }

    /** One step of SplitMix64. */
    private static long nextSeeded() {
        state += 0x9E3779B97F4A7C15L;
        long word = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        word = (word ^ (word >>> 27)) * 0x94D049BB133111EBL;
        return word ^ (word >>> 31);
    }

    private static void trace(int n, int value) {
        // Joining strings with + costs a start-up delay each time this class is loaded.
        String numbers = String.valueOf(n).concat(" ").concat(String.valueOf(value));
        System.err.print("\036testat-draw ".concat(numbers).concat("\n"));
    }

    private static long startState() {
        String seed = setting("TESTAT_SEED");
        return seed.isEmpty() ? new Random().nextLong() : Long.parseUnsignedLong(seed);
    }

    private static long traceLength() {
        String length = setting("TESTAT_TRACE");
        return length.isEmpty() ? 0 : Long.parseLong(length);
    }

    private static String setting(String name) {
        String value = System.getenv(name);
        return value == null ? "" : value;
    }
}
