// The order of these keys depends on identity hashes.
import java.util.HashMap;
import java.util.Map;

class Main {
    enum Peg { RED, GREEN, BLUE, BLACK, WHITE, PINK }

    public static void main(String[] args) throws Exception {
        Map<Peg, Integer> counts = new HashMap<>();
        for (Peg peg : Peg.values()) {
            counts.put(peg, peg.ordinal());
        }
        System.out.println(counts);
    }
}
