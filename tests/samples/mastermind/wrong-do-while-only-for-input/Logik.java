// Loses: do-while
// The game runs in a for loop. Its one do-while loop only asks again after a bad line.
public class Logik {
    public static void main(String[] args) {
        String auswahl = "ABCDEFGH";
        String code = "";
        for (int i = 0; i < 4; i++) {
            char c = auswahl.charAt(Zufall.zufallszeichen((char) (72 - i)) - 65);
            auswahl = auswahl.replaceAll("" + c, "");
            code += c;
        }
        int durchgang;
        // do { ... } while (durchgang <= 12); ging nicht
        for (durchgang = 1; durchgang <= 12; durchgang++) {
            String eingabe;
            do {
                IO.println("Gib genau 4 Buchstaben ein:");
                eingabe = IO.readLine();
            } while (IO.length(eingabe) != 4);
            if (eingabe.equals(code)) {
                IO.println("Bravo, gewonnen in Runde " + durchgang + "!");
                break;
            }
            int stelle = 0, sonst = 0;
            for (int i = 0; i < 4; i++) {
                if (code.charAt(i) == eingabe.charAt(i)) stelle++;
                else if (code.indexOf(eingabe.charAt(i)) > -1) sonst++;
            }
            IO.println("An richtiger Position: " + stelle + ", an falscher Position: " + sonst);
        }
        if (durchgang > 12) {
            IO.println("Das war der letzte Versuch, du hast verloren. Code: " + code);
        }
    }
}
