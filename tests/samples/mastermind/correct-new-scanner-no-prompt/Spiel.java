// Sample: no prompt, a new Scanner for each line, a labelled break out of a switch.
import java.util.Scanner;

class Spiel {
    static String lies() {
        return new Scanner(System.in).nextLine();
    }

    static public void main(String[] args) {
        String rest = "ABCDEFGH";
        String loesung = "";
        while (rest.length() > 4) {
            char c = rest.charAt(Zufall.zufallszeichen((char) (64 + rest.length())) - 65);
            loesung += c;
            rest = rest.replace("" + c, "");
        }

        int n = 0;
        spiel:
        do {
            String t = lies();
            if (t.length() != 4) {
                System.out.println("Fehler: falsche Laenge");
                continue;
            }
            n++;
            int schwarz = 0;
            int weiss = 0;
            for (int i = 0; i < 4; i++) {
                if (loesung.charAt(i) == t.charAt(i)) schwarz++;
                else if (t.indexOf(loesung.charAt(i)) >= 0) weiss++;
            }
            switch (schwarz) {
                case 4:
                    System.out.println("Geschafft nach " + n + " Runden");
                    break spiel;
                default:
                    System.out.println(schwarz + "x schwarz " + weiss + "x weiss");
                    break;
            }
            if (n == 12) {
                System.out.println("Spiel vorbei, nicht geschafft");
                System.out.println("Loesung: " + loesung);
            }
        } while (n < 12);
    }
}
