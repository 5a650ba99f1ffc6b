// Loses: win
// The winning guess is not counted, so the number that it reports is one too small.
import java.util.LinkedList;

public class Blatt5 {
    public static void main(String[] args) {
        LinkedList<String> frei = new LinkedList<>();
        for (String b : "A B C D E F G H".split(" ")) frei.add(b);
        String wort = "";
        wort += frei.remove(Zufall.zufallszeichen('H') - 'A');
        wort += frei.remove(Zufall.zufallszeichen('G') - 'A');
        wort += frei.remove(Zufall.zufallszeichen('F') - 'A');
        wort += frei.remove(Zufall.zufallszeichen('E') - 'A');

        int zaehler = 0;
        do {
            IO.println("Bitte Wort eingeben (noch " + (12 - zaehler) + " Versuche)");
            String e = IO.readLine();
            if (e.length() != 4) {
                IO.println("Das Wort muss 4 Buchstaben haben");
            } else if (e.equals(wort)) {
                IO.println("Super, gewonnen! Benötigte Versuche: " + zaehler);
                break;
            } else {
                int[] z = new int[2];
                for (int i = 0; i < 4; i++) {
                    int p = wort.indexOf(e.charAt(i));
                    if (p >= 0) z[p == i ? 0 : 1]++;
                }
                IO.println("Es sind " + z[0] + " Zeichen an der richtigen Position und " + z[1] + " weitere kommen im Wort vor.");
                zaehler++;
            }
        } while (zaehler < 12);
        if (zaehler == 12) IO.println("Schade, verloren. Es war " + wort + "!");
    }
}
