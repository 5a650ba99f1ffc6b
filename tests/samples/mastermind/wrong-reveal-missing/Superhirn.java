// Loses: reveal
// It says that the game is lost, but keeps the secret to itself.
import java.util.Scanner;

public class Superhirn {
    public static void main(String[] args) {
        int[] code = new int[4];
        for (int i = 0; i < 4; i++) {
            code[i] = Zufall.zufallszeichen((char) ('H' - i));
        }
        for (int i = 2; i >= 0; i--) {
            for (int j = i + 1; j < 4; j++) {
                if (code[j] >= code[i]) code[j]++;
            }
        }
        Scanner tastatur = new Scanner(System.in);
        int nr = 1;
        do {
            System.out.println("Runde " + nr + "/12 - dein Wort (z. B. ABCD)?");
            String w = tastatur.next();
            if (w.length() != 4) {
                System.out.println("Nicht 4 Zeichen lang!");
                continue;
            }
            int volltreffer = 0, verschoben = 0;
            for (int i = 0; i < 4; i++) {
                for (int j = 0; j < 4; j++) {
                    if (w.charAt(i) == code[j] && i == j) volltreffer++;
                    if (w.charAt(i) == code[j] && i != j) verschoben++;
                }
            }
            if (volltreffer == 4) {
                System.out.println("Du hast das Wort in " + nr + " Versuchen erraten.");
                break;
            }
            System.out.println(w + ": " + volltreffer + " richtig, " + verschoben + " an falscher Stelle");
            nr++;
        } while (nr < 13);
        if (nr == 13) {
            System.out.println("Du hast das Wort nicht erraten. Game over.");
        }
    }
}
