// A trace shows the program's own frames, with causes and suppressed exceptions.
import java.util.List;

class Main {
    static void fail(String nothing) {
        try {
            nothing.length();
        } catch (NullPointerException cause) {
            throw new IllegalStateException("Höhe", cause);
        }
    }

    public static void main(String[] args) throws Exception {
        try (AutoCloseable resource = () -> Integer.parseInt("closing")) {
            List.of(1).forEach(number -> fail(null));
        }
    }
}
