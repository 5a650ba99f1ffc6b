// Sample submission. Loses nothing.
// Nach jedem Zug wird das ganze Brett neu gezeichnet.
public class Spielbrett {
    static String[] tipps = new String[12];
    static int[] richtig = new int[12];
    static int[] vertauscht = new int[12];

    static String ziehen() {
        boolean[] weg = new boolean[8];
        String wort = "";
        for (int i = 0; i < 4; i++) {
            int schritte = Zufall.zufallszeichen((char) ('H' - i)) - 'A';
            int k = 0;
            while (weg[k] || schritte > 0) {
                if (!weg[k]) schritte--;
                k++;
            }
            weg[k] = true;
            wort += (char) ('A' + k);
        }
        return wort;
    }

    static void zeichnen(int zeilen) {
        String rand = "+-----+------+-----------------+----------------+";
        IO.println(rand);
        IO.println("| Nr. | Tipp | richtige Stelle | falsche Stelle |");
        IO.println(rand);
        for (int i = 0; i < zeilen; i++) {
            IO.println(String.format("| %3d | %s | %15d | %14d |", i + 1, tipps[i], richtig[i], vertauscht[i]));
        }
        IO.println(rand);
    }

    public static void main(String[] args) {
        String geheim = ziehen();
        int zug = 0;
        boolean sieg = false;
        do {
            IO.print("Dein Tipp: ");
            String tipp = IO.readLine();
            while (IO.length(tipp) != 4) {
                IO.print("Das passt nicht aufs Brett. Bitte vier Buchstaben: ");
                tipp = IO.readLine();
            }
            tipps[zug] = tipp;
            for (int i = 0; i < 4; i++) {
                for (int j = 0; j < 4; j++) {
                    if (IO.charAt(tipp, i) == IO.charAt(geheim, j)) {
                        if (i == j) richtig[zug]++;
                        else vertauscht[zug]++;
                    }
                }
            }
            zug++;
            zeichnen(zug);
            if (richtig[zug - 1] == 4) {
                sieg = true;
                break;
            }
        } while (zug < 12);
        if (sieg) {
            IO.println("Geschafft! Benötigte Züge: " + zug);
        } else {
            IO.println("Das Brett ist voll, du hast leider nicht gewonnen.");
            IO.println("Gesucht war: " + geheim);
        }
    }
}
