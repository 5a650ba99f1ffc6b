// Loses: bad-length
// The counter goes up before the length is checked, so a refused line uses up a guess.
public class Uebung {
    public static void main(String[] args) {
        char[] b = "ABCDEFGH".toCharArray();
        for (int ende = 7; ende > 3; ende--) {
            int z = Zufall.zufallszeichen((char) ('A' + ende)) - 'A';
            char merke = b[z];
            b[z] = b[ende];
            b[ende] = merke;
        }
        String ziel = new String(b).substring(4);
        int v = 0;
        boolean sieg = false;
        do {
            v++;
            IO.print(v + ". Versuch: ");
            String t = IO.readLine();
            if (IO.length(t) != 4) {
                IO.println("Falsche Eingabe, es müssen vier Buchstaben sein.");
                continue;
            }
            sieg = t.equals(ziel);
            if (sieg) {
                break;
            }
            int r = 0, f = 0;
            for (int k = 0; k < 4; k++) {
                if (IO.charAt(t, k) == IO.charAt(ziel, k)) r++;
                else if (ziel.indexOf(IO.charAt(t, k)) >= 0) f++;
            }
            IO.println("falscher Platz: " + f + ", richtiger Platz: " + r);
        } while (v < 12);
        IO.println(sieg ? "Sieg nach " + v + " Versuchen." : "Verloren. Geheimwort: " + ziel);
    }
}
