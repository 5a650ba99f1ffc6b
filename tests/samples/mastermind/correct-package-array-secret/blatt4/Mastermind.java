// Sample: in a package, java.util.Random, shows words as arrays, counts the tries that are left.
package blatt4;

import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

public class Mastermind {
    private static final int MAX = 12;

    public static void main(String[] args) {
        Random rnd = new Random();
        char[] alle = "ABCDEFGH".toCharArray();
        for (int i = alle.length - 1; i > 0; i--) {
            int j = rnd.nextInt(i + 1);
            char tmp = alle[i];
            alle[i] = alle[j];
            alle[j] = tmp;
        }
        char[] geheim = Arrays.copyOf(alle, 4);

        try (Scanner scanner = new Scanner(System.in)) {
            int versuche = 0;
            char[] eingabe;
            do {
                System.out.print("Ihre Eingabe: ");
                eingabe = scanner.nextLine().trim().toUpperCase().toCharArray();
                if (eingabe.length != geheim.length) {
                    System.err.println("Die Eingabe muss aus vier Zeichen bestehen.");
                    continue;
                }
                versuche++;
                if (Arrays.equals(eingabe, geheim)) {
                    break;
                }
                int korrekt = 0;
                int vorhanden = 0;
                for (int i = 0; i < 4; i++) {
                    if (eingabe[i] == geheim[i]) {
                        korrekt++;
                    } else if (new String(geheim).indexOf(eingabe[i]) != -1) {
                        vorhanden++;
                    }
                }
                System.out.println(Arrays.toString(eingabe) + " -> Position korrekt: " + korrekt
                    + " | Buchstabe richtig, aber Position falsch: " + vorhanden
                    + " | noch " + (MAX - versuche) + " Versuche");
            } while (versuche < MAX);

            if (Arrays.equals(eingabe, geheim)) {
                System.out.println("Sie haben gewonnen. Anzahl der Versuche: " + versuche);
            } else {
                System.out.println("Sie haben nicht gewonnen. Richtig wäre " + Arrays.toString(geheim) + " gewesen.");
            }
        }
    }
}
