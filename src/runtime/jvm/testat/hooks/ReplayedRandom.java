package testat.hooks;

import java.util.Random;

/** What {@code new Random} makes in a graded program. */
public class ReplayedRandom extends Random {
    private static final long serialVersionUID = 1;

    public ReplayedRandom() {
        super(Hooks.nextSeed());
    }

    public ReplayedRandom(long seed) {
        super(seed);
    }

    /** Random's constructor comes through here too. */
    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(Hooks.unlessClock(seed));
    }
}
