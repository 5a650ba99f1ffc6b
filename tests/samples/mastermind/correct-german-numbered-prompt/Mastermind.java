// Sample: German, numbers in the prompt, only the course's classes, a partial shuffle.
public class Mastermind {
    public static void main(String[] args) {
        char[] vorrat = {'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'};
        String geheim = "";
        for (int i = 0; i < 4; i++) {
            int z = Zufall.zufallszeichen((char) ('H' - i)) - 'A';
            geheim = geheim + vorrat[z];
            vorrat[z] = vorrat[7 - i];
        }

        IO.println("*** MASTERMIND ***");
        IO.println("Errate 4 Buchstaben (A-H) in höchstens 12 Versuchen!");
        int versuch = 1;
        boolean gewonnen = false;
        do {
            IO.print("Versuch " + versuch + " von 12: ");
            String tipp = IO.readLine();
            if (IO.length(tipp) != 4) {
                IO.println("Bitte genau 4 Zeichen eingeben!");
                continue;
            }
            int richtig = 0;
            int falsch = 0;
            for (int i = 0; i < 4; i++) {
                for (int j = 0; j < 4; j++) {
                    if (IO.charAt(tipp, i) == IO.charAt(geheim, j)) {
                        if (i == j) richtig++;
                        else falsch++;
                    }
                }
            }
            if (richtig == 4) {
                gewonnen = true;
                break;
            }
            IO.println(richtig + " an der richtigen Stelle, " + falsch + " an der falschen Stelle");
            versuch++;
        } while (versuch <= 12);

        if (gewonnen) {
            IO.println("Glückwunsch! Du hast " + versuch + " Versuch(e) gebraucht.");
        } else {
            IO.println("Leider verloren. Das Wort war " + geheim);
        }
    }
}
