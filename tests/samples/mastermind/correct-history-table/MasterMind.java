// Sample: reprints all rounds as a table, BufferedReader, three draws pick one of all words.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class MasterMind {
    static String pick() {
        // 24 * 14 * 5 = 1680
        int n = Zufall.zufallszeichen('X') - 'A';
        n = n * 14 + (Zufall.zufallszeichen('N') - 'A');
        n = n * 5 + (Zufall.zufallszeichen('E') - 'A');
        for (char a = 'A'; a <= 'H'; a++)
            for (char b = 'A'; b <= 'H'; b++)
                for (char c = 'A'; c <= 'H'; c++)
                    for (char d = 'A'; d <= 'H'; d++)
                        if (a != b && a != c && a != d && b != c && b != d && c != d && n-- == 0)
                            return new String(new char[] {a, b, c, d});
        return null;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        String solution = pick();
        String[] words = new String[12];
        int[][] results = new int[12][2];
        int round = 0;

        do {
            System.out.print("Enter 4 letters: ");
            String s = br.readLine();
            if (s.length() < 4) {
                System.out.println("Too short!");
            } else if (s.length() > 4) {
                System.out.println("Too long!");
            } else {
                words[round] = s;
                for (int i = 0; i < 4; i++) {
                    if (s.charAt(i) == solution.charAt(i)) results[round][0]++;
                    else if (solution.indexOf(s.charAt(i)) > -1) results[round][1]++;
                }
                round++;
                if (s.equals(solution)) break;
                System.out.println(" # | Guess | Correct position | Wrong position");
                System.out.println("---+-------+------------------+---------------");
                for (int r = 0; r < round; r++) {
                    System.out.printf("%2d | %s  | %16d | %14d%n", r + 1, words[r], results[r][0], results[r][1]);
                }
            }
        } while (round != 12);

        if (words[round - 1].equals(solution)) {
            System.out.println("Congratulations, " + solution + " is correct. Attempts: " + round + "/12");
        } else {
            System.out.println("Out of attempts. Solution: " + solution);
        }
    }
}
