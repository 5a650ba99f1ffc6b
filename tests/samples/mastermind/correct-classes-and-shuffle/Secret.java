import java.util.Arrays;
import java.util.Collections;
import java.util.List;

class Secret {
    private final String word;

    Secret() {
        List<String> letters = Arrays.asList("A", "B", "C", "D", "E", "F", "G", "H");
        Collections.shuffle(letters);
        word = String.join("", letters.subList(0, 4));
    }

    int exact(String guess) {
        int n = 0;
        for (int i = 0; i < 4; i++) {
            if (guess.charAt(i) == word.charAt(i)) {
                n++;
            }
        }
        return n;
    }

    int misplaced(String guess) {
        return (int) word.chars().filter(c -> guess.indexOf(c) >= 0).count() - exact(guess);
    }

    @Override
    public String toString() {
        return word;
    }
}
