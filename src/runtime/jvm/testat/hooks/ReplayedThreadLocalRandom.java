package testat.hooks;

/** Takes the place of ThreadLocalRandom, which can't be extended. Their full names are equally long. */
public final class ReplayedThreadLocalRandom extends ReplayedRandom {
    private static final long serialVersionUID = 1;

    private static ReplayedThreadLocalRandom current;

    private ReplayedThreadLocalRandom() {}

    public static synchronized ReplayedThreadLocalRandom current() {
        if (current == null) {
            current = new ReplayedThreadLocalRandom();
        }
        return current;
    }

    static synchronized void forget() {
        current = null;
    }
}
