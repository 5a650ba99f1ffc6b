// Sample: German, numbers as words, a count of zero is left out, draws skip the taken letters.
import java.util.Scanner;

public class Ratespiel {
    static final String[] ZAHL = {"null", "ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben",
        "acht", "neun", "zehn", "elf", "zwölf"};

    static String erzeugeWort() {
        boolean[] vergeben = new boolean[8];
        String wort = "";
        for (char grenze = 'H'; grenze >= 'E'; grenze--) {
            int schritte = Zufall.zufallszeichen(grenze) - 'A';
            int k = 0;
            while (vergeben[k] || schritte > 0) {
                if (!vergeben[k]) {
                    schritte--;
                }
                k++;
            }
            vergeben[k] = true;
            wort += (char) ('A' + k);
        }
        return wort;
    }

    static String buchstaben(int n) {
        return n == 1 ? "ein Buchstabe steht" : ZAHL[n] + " Buchstaben stehen";
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        String wort = erzeugeWort();
        int anzahl = 0;
        System.out.println("Ich habe mir ein Wort aus vier Buchstaben ausgedacht.");
        do {
            System.out.println("Gib einen Tipp ein:");
            String eingabe = sc.nextLine();
            while (eingabe.length() != 4) {
                System.out.println("Das sind keine vier Zeichen. Noch einmal:");
                eingabe = sc.nextLine();
            }
            anzahl++;
            if (eingabe.equals(wort)) {
                System.out.println("Erraten! Du hast " + (anzahl == 1 ? "einen Versuch" : ZAHL[anzahl] + " Versuche") + " benötigt.");
                break;
            }
            int platz = 0, woanders = 0;
            for (int i = 0; i < 4; i++) {
                int fund = wort.indexOf(eingabe.charAt(i));
                if (fund == i) {
                    platz++;
                } else if (fund != -1) {
                    woanders++;
                }
            }
            if (platz > 0) {
                System.out.println(buchstaben(platz) + " am richtigen Platz.");
            }
            if (woanders > 0) {
                System.out.println(buchstaben(woanders) + " am falschen Platz.");
            }
            if (platz + woanders == 0) {
                System.out.println("Leider gar nichts getroffen.");
            }
            if (anzahl == 12) {
                System.out.println("Du hast keine Versuche mehr. Gesucht war " + wort + ".");
            }
        } while (anzahl < 12);
        sc.close();
    }
}
