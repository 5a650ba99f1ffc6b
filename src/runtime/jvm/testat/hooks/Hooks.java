package testat.hooks;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Stands in for static methods of the JDK. testat points a program's class files here. */
public final class Hooks {
    /** The world around one run, where that is not a process of its own. */
    public interface World {
        String getenv(String name);

        void exit(int status);
    }

    private static World world;
    private static Random seeds;
    private static Random shared;

    private Hooks() {}

    /** Forgets the last run. */
    public static synchronized void enter(World next) {
        world = next;
        seeds = null;
        shared = null;
        Sleeps.forget();
        ReplayedThreadLocalRandom.forget();
    }

    public static void exit(int status) {
        if (world == null) {
            System.exit(status);
        } else {
            world.exit(status);
        }
    }

    public static String getenv(String name) {
        return world == null ? System.getenv(name) : world.getenv(name);
    }

    public static double random() {
        return shared().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, shared());
    }

    public static UUID randomUUID() {
        long version4 = shared().nextLong() & ~0xF000L | 0x4000L;
        return new UUID(version4, shared().nextLong() >>> 2 | Long.MIN_VALUE);
    }

    public static SecureRandom getInstanceStrong() {
        return new ReplayedSecureRandom();
    }

    public static RandomGenerator getDefault() {
        return new ReplayedRandom();
    }

    static boolean isSet(String variable) {
        return "1".equals(getenv(variable));
    }

    /** A seed for one more generator, which follows from the case's seed. */
    static synchronized long nextSeed() {
        if (seeds == null) {
            seeds = new Random(mix(Long.parseUnsignedLong(getenv("TESTAT_SEED"))));
        }
        return mix(seeds.nextLong());
    }

    /** Apart from all other generators, so that a literal set or map changes none of their draws. */
    static Random orderOfLiterals() {
        return new Random(mix(~Long.parseUnsignedLong(getenv("TESTAT_SEED"))));
    }

    /** A seed read off the clock is meant to be unpredictable. Any other is the program's own. */
    static long unlessClock(long seed) {
        long millis = System.currentTimeMillis();
        boolean isTime = isRecent(seed, millis, 600_000) || isRecent(seed, millis / 1000, 600);
        // Soon after the computer starts, small constants look like nanoTime.
        boolean isUptime =
                seed > Integer.MAX_VALUE && isRecent(seed, System.nanoTime(), 30_000_000_000L);
        return isTime || isUptime ? nextSeed() : seed;
    }

    private static boolean isRecent(long value, long now, long span) {
        return value <= now && value >= now - span;
    }

    private static synchronized Random shared() {
        if (shared == null) {
            shared = new ReplayedRandom();
        }
        return shared;
    }

    /** MurmurHash3's finaliser. Without it, neighbouring seeds would start with nearly the same draw. */
    private static long mix(long value) {
        long mixed = (value ^ value >>> 33) * 0xFF51AFD7ED558CCDL;
        mixed = (mixed ^ mixed >>> 33) * 0xC4CEB9FE1A85EC53L;
        return mixed ^ mixed >>> 33;
    }
}
