// Sample: refuses repeated letters, explains itself with example words, uses Math.random.
public class Aufgabe3 {
    static boolean gueltig(String s) {
        if (s.length() != 4) {
            return false;
        }
        for (int i = 0; i < 4; i++) {
            char c = s.charAt(i);
            if (c < 'A' || c > 'H' || s.lastIndexOf(c) != i) {
                return false;
            }
        }
        return true;
    }

    public static void main(String[] args) {
        String code = "";
        do {
            String frei = "ABCDEFGH".replaceAll("[ " + code + "]", "");
            code += frei.charAt((int) (Math.random() * frei.length()));
        } while (code.length() < 4);

        System.out.println("Willkommen bei Mastermind! Du hast 12 Versuche, sonst hast du verloren.");
        System.out.println("Beispiel: Ist der Code FDAC und du tippst AFHC, ist 1 richtig platziert und 2 sind falsch platziert.");

        int runde = 0;
        int treffer;
        do {
            runde++;
            String tipp;
            do {
                System.out.print(runde + ". Tipp (z.B. ABCD): ");
                tipp = IO.readLine().toUpperCase();
                if (!gueltig(tipp)) {
                    System.out.println("Ungültig! Erlaubt sind 4 verschiedene Buchstaben aus ABCDEFGH.");
                }
            } while (!gueltig(tipp));

            treffer = 0;
            int enthalten = 0;
            for (int i = 0; i < 4; i++) {
                treffer += tipp.charAt(i) == code.charAt(i) ? 1 : 0;
                enthalten += code.indexOf(tipp.charAt(i)) >= 0 ? 1 : 0;
            }
            if (treffer == 4) {
                break;
            }
            System.out.println("Richtig platziert: " + treffer);
            System.out.println("Falsch platziert:  " + (enthalten - treffer));
        } while (runde < 12);

        System.out.println(treffer == 4 ? "Gewonnen im " + runde + ". Versuch!" : "Verloren! Der Code lautete: " + code);
    }
}
