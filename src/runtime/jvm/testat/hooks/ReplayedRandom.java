package testat.hooks;

import java.util.Random;

/** What {@code new Random} makes in a graded program. */
public class ReplayedRandom extends Random {
    private static final long serialVersionUID = 1;

    private final boolean isStuck = Hooks.isSet("TESTAT_STUCK");

    public ReplayedRandom() {
        super(Hooks.nextSeed());
    }

    public ReplayedRandom(long seed) {
        super(seed);
    }

    @Override
    protected int next(int bits) {
        return isStuck ? 0 : super.next(bits);
    }

    /** Random's constructor comes through here too. */
    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(Hooks.unlessClock(seed));
    }
}
