// Loses: feedback
// The two counts are passed in the wrong order, so each stands beside the other's words.
import java.util.Scanner;

public class Mastermind {
    static void zeige(int richtigePosition, int falschePosition) {
        System.out.println("Richtige Position: " + richtigePosition + "  Falsche Position: " + falschePosition);
    }

    public static void main(String[] args) {
        StringBuilder topf = new StringBuilder("ABCDEFGH");
        String code = "";
        for (char bis : "HGFE".toCharArray()) {
            int i = Zufall.zufallszeichen(bis) - 'A';
            code += topf.charAt(i);
            topf.deleteCharAt(i);
        }
        Scanner s = new Scanner(System.in);
        int zug = 0;
        String rate;
        do {
            System.out.print("Rate: ");
            rate = s.nextLine();
            if (rate.length() != 4) {
                System.out.println("Ungueltige Eingabe");
                continue;
            }
            zug++;
            if (rate.equals(code)) {
                System.out.println("Gewonnen mit " + zug + " Versuchen");
                break;
            }
            int a = 0, b = 0;
            for (int i = 0; i < 4; i++) {
                if (rate.charAt(i) == code.charAt(i)) b++;
                else if (code.contains(rate.substring(i, i + 1))) a++;
            }
            zeige(a, b);
        } while (zug < 12);
        if (!rate.equals(code)) {
            System.out.println("Verloren, der Code war " + code);
        }
    }
}
