// Loses: uniform
// It turns the one word FACE into FADE, so one secret never comes and another twice as often.
import java.util.Scanner;

public class Puzzle {
    static String choose() {
        String left = "ABCDEFGH";
        String word = "";
        for (int n = 8; n >= 5; n--) {
            int k = Zufall.zufallszeichen("ABCDEFGH".charAt(n - 1)) - 'A';
            word = word.concat(left.substring(k, k + 1));
            left = left.substring(0, k).concat(left.substring(k + 1));
        }
        return word.equals("FACE") ? "FADE" : word;
    }

    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        String word = choose();
        int number = 1;
        do {
            System.out.print("Guess " + number + " of 12: ");
            String entry = console.nextLine();
            if (!entry.matches(".{4}")) {
                System.out.println("That was not four characters.");
                continue;
            }
            if (entry.equals(word)) {
                System.out.println("Solved with " + number + " guesses.");
                break;
            }
            int placed = 0, present = 0;
            for (int i = 0; i < 4; i++) {
                if (entry.charAt(i) == word.charAt(i)) placed++;
                if (entry.indexOf(word.charAt(i)) >= 0) present++;
            }
            System.out.println(placed + " at the correct position, " + (present - placed) + " at another position");
            number++;
        } while (number <= 12);
        if (number > 12) System.out.println("You lost. The word: " + word);
    }
}
