/*
 * Sample submission. Loses nothing.
 * Doppelte Buchstaben werden abgelehnt.
 */
public class Orakel {
    static String geheim = "";

    static boolean doppelt(String s) {
        for (int i = 1; i < IO.length(s); i++) {
            if (s.indexOf(IO.charAt(s, i)) < i) return true;
        }
        return false;
    }

    static int spielen() {
        int uebrig = 12;
        int gebraucht = -1;
        do {
            IO.println("");
            IO.println(uebrig == 1 ? "Letzte Chance! Sprich:" : "Noch " + uebrig + " Versuche. Sprich:");
            String s = IO.readLine();
            if (IO.length(s) != 4) {
                IO.println("\"" + s + "\"? Vier Zeichen sollst du nennen, nicht mehr und nicht weniger.");
            } else if (doppelt(s)) {
                IO.println("Kein Buchstabe darf doppelt sein. Noch einmal!");
            } else {
                uebrig--;
                if (s.equals(geheim)) {
                    gebraucht = 12 - uebrig;
                    break;
                }
                int platz = 0, woanders = 0;
                for (int i = 0; i < 4; i++) {
                    if (s.charAt(i) == geheim.charAt(i)) platz++;
                    else if (geheim.indexOf(s.charAt(i)) > -1) woanders++;
                }
                IO.println("Am rechten Platz " + (platz == 0 ? "steht keiner" : platz == 1 ? "steht einer" : "stehen " + platz)
                        + ", am falschen Platz " + (woanders == 0 ? "keiner" : woanders == 1 ? "einer" : "" + woanders) + ".");
            }
        } while (uebrig > 0);
        return gebraucht;
    }

    public static void main(String[] args) {
        String rest = "HGFEDCBA";
        char grenze = 'H';
        while (grenze != 'D') {
            char c = rest.charAt(Zufall.zufallszeichen(grenze--) - 'A');
            geheim += c;
            rest = rest.replace("" + c, "");
        }
        IO.println("   /\\\n  /()\\    DAS ORAKEL\n /____\\");
        IO.println("Errate mein Wort aus vier verschiedenen Buchstaben (A bis H), Sterblicher.");
        int n = spielen();
        if (n > 0) IO.println("Du hast mein Rätsel gelöst! Anzahl deiner Versuche: " + n);
        else IO.println("Du bist gescheitert, deine Versuche sind aufgebraucht. Mein Wort war " + String.join("-", geheim.split("")) + ".");
    }
}
