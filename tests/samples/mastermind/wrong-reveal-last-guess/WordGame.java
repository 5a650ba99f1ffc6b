// Loses: reveal
// It prints the wrong variable, and so presents the last guess as the secret.
import java.util.ArrayList;

public class WordGame {
    static String word1 = "";
    static String word2 = "";

    static void setUp() {
        ArrayList<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 8; i++) numbers.add(i);
        while (numbers.size() > 4) {
            int index = Zufall.zufallszeichen((char) (numbers.size() + 64)) % 65;
            word1 += (char) (65 + numbers.remove(index));
        }
    }

    static void hints() {
        int same = 0, other = 0;
        for (int i = 0; i < 4; i++) {
            if (word1.charAt(i) == word2.charAt(i)) same++;
            else if (word1.indexOf(word2.charAt(i)) >= 0) other++;
        }
        IO.println("Correct letter, correct place: " + same);
        IO.println("Correct letter, wrong place: " + other);
    }

    public static void main(String[] args) {
        setUp();
        int turn = 0;
        do {
            IO.println("Make a guess.");
            word2 = IO.readLine();
            if (word2.length() != 4) {
                IO.println("A guess must have four letters.");
                continue;
            }
            turn += 1;
            if (word1.equals(word2)) {
                IO.println("You got it in " + turn + " turns!");
                break;
            }
            hints();
            if (turn >= 12) IO.println("Game over. The secret word was " + word2 + ".");
        } while (turn < 12);
    }
}
