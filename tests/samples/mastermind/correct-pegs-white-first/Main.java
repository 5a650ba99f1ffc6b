// Sample: pegs by colour with white first, the board game's rule, Scanner.next, a countdown.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        List<Character> bag = new ArrayList<>();
        for (char c = 'H'; c >= 'A'; c--) {
            bag.add(c);
        }
        char[] code = new char[4];
        for (int i = 3; i >= 0; i--) {
            code[i] = bag.remove(Zufall.zufallszeichen((char) ('@' + bag.size())) - 65);
        }

        Scanner keyboard = new Scanner(System.in);
        int left = 12;
        int black = 0;
        do {
            System.out.printf("[%d left] > ", left);
            String word = keyboard.next();
            if (word.length() == 4) {
                left--;
                black = 0;
                int white = 0;
                for (int i = 0; i < 4; i++) {
                    if (word.charAt(i) == code[i]) {
                        black++;
                    } else if (word.contains("" + code[i])) {
                        white++;
                    }
                }
                System.out.printf("white pegs: %d   black pegs: %d%n", white, black);
                if (black == 4) {
                    break;
                }
            } else {
                System.out.println("Invalid input.");
            }
        } while (left > 0);

        if (black == 4) {
            System.out.printf("Cracked it in %d tries!%n", 12 - left);
        } else {
            System.out.print("GAME OVER - the code was ");
            System.out.println(code);
        }
    }
}
