package testat.hooks;

import java.security.SecureRandom;
import java.util.Random;

/** What {@code new SecureRandom} makes in a graded program. All its draws come from nextBytes. */
public class ReplayedSecureRandom extends SecureRandom {
    private static final long serialVersionUID = 1;

    private final Random source = new ReplayedRandom();

    public ReplayedSecureRandom() {
        super(null, null);
    }

    /** A real SecureRandom does not repeat for a given seed either. */
    public ReplayedSecureRandom(byte[] seed) {
        this();
    }

    @Override
    public void nextBytes(byte[] bytes) {
        source.nextBytes(bytes);
    }

    @Override
    public byte[] generateSeed(int length) {
        byte[] seed = new byte[length];
        nextBytes(seed);
        return seed;
    }

    @Override
    public void setSeed(long seed) {}

    @Override
    public void setSeed(byte[] seed) {}

    @Override
    public String toString() {
        return "SecureRandom";
    }
}
