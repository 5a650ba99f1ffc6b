// Sample submission. Loses nothing.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Pegs {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        char[] pool = {'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'};
        char[] code = new char[4];
        for (int i = 0, last = 7; i < 4; i++, last--) {
            int k = Zufall.zufallszeichen((char) ('A' + last)) - 'A';
            code[i] = pool[k];
            pool[k] = pool[last];
        }
        System.out.println("=== MASTERMIND ===");
        System.out.println("black peg = right letter, right place");
        System.out.println("white peg = right letter, wrong place");
        System.out.println("Example: if the code is FDAC, then AFHC gets 1 black and 2 white.");
        int row = 0;
        int black = 0;
        do {
            System.out.printf("Row %02d/12: ", row + 1);
            String line = in.readLine();
            if (line == null) return;
            if (line.length() != 4) {
                System.out.println("A row has 4 holes. Try again.");
                continue;
            }
            row++;
            black = 0;
            int white = 0;
            for (int i = 0; i < 4; i++) {
                if (line.charAt(i) == code[i]) black++;
                else if (line.indexOf(code[i]) >= 0) white++;
            }
            if (black == 4) break;
            System.out.println("  [" + "X".repeat(black) + "o".repeat(white) + ".".repeat(4 - black - white) + "]  "
                    + black + " black, " + white + " white");
        } while (row < 12);
        System.out.println(black == 4 ? "*** YOU WIN ***" : "*** GAME OVER ***");
        System.out.println("Code:    " + code[0] + " " + code[1] + " " + code[2] + " " + code[3]);
        System.out.println("Guesses: " + row);
    }
}
