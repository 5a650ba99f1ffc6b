// Loses: valid-secret, uniform
// It draws four letters independently, so the secret can hold one twice.
public class Raten {
    public static void main(String[] args) {
        String geheim = "" + Zufall.zufallszeichen('H') + Zufall.zufallszeichen('H')
            + Zufall.zufallszeichen('H') + Zufall.zufallszeichen('H');
        int anz = 0;
        String wort;
        do {
            IO.print("Wort: ");
            wort = IO.readLine();
            while (IO.length(wort) != 4) {
                IO.print("Bitte 4 Zeichen! Wort: ");
                wort = IO.readLine();
            }
            anz = anz + 1;
            if (geheim.equals(wort)) {
                break;
            }
            int x = 0;
            int y = 0;
            int i = 0;
            while (i < 4) {
                if (IO.charAt(wort, i) == IO.charAt(geheim, i)) {
                    x = x + 1;
                } else if (geheim.indexOf(IO.charAt(wort, i)) != -1) {
                    y = y + 1;
                }
                i = i + 1;
            }
            IO.println("Richtige Stelle: " + x);
            IO.println("Falsche Stelle: " + y);
        } while (anz < 12);
        if (geheim.equals(wort)) {
            IO.println("Gewonnen! Versuche: " + anz);
        } else {
            IO.println("Verloren! Wort war: " + geheim);
        }
    }
}
