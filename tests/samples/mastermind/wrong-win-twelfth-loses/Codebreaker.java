// Loses: win
// It tells a win from a loss by the counter alone, so a right twelfth guess is called a loss.
import java.util.Scanner;

public class Codebreaker {
    static Scanner scan = new Scanner(System.in);

    static String makeCode(String from, int n) {
        if (n == 0) return "";
        int i = Zufall.zufallszeichen((char) ('A' + from.length() - 1)) - 'A';
        return from.charAt(i) + makeCode(from.substring(0, i) + from.substring(i + 1), n - 1);
    }

    static String input() {
        String s;
        do {
            System.out.print("Type exactly 4 letters: ");
            s = scan.nextLine();
        } while (s.length() != 4);
        return s;
    }

    public static void main(String[] args) {
        String code = makeCode("ABCDEFGH", 4);
        int used = 0;
        do {
            String g = input();
            used++;
            if (g.equals(code)) break;
            int exact = 0, partial = 0;
            for (int i = 0; i < 4; i++) {
                if (g.charAt(i) == code.charAt(i)) exact++;
                else if (g.indexOf(code.charAt(i)) != -1) partial++;
            }
            System.out.println("Exact matches: " + exact);
            System.out.println("Partial matches: " + partial);
        } while (used < 12);
        if (used < 12) {
            System.out.println("You win! You used " + used + " guesses.");
        } else {
            System.out.println("You lose! The code was " + code + ".");
        }
    }
}
