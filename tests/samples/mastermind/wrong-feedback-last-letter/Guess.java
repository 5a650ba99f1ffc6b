// Loses: feedback
// The search for a letter elsewhere stops one short, so the secret's last letter is never found.
public class Guess {
    public static void main(String[] args) {
        char[] s = {'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'};
        for (int i = 0; i < 4; i++) {
            int j = 7 - (Zufall.zufallszeichen((char) ('H' - i)) - 'A');
            char t = s[i];
            s[i] = s[j];
            s[j] = t;
        }
        int tries = 0;
        int black = 0;
        do {
            IO.print("Try " + (tries + 1) + ": ");
            String g = IO.readLine();
            if (IO.length(g) == 4) {
                tries++;
                black = 0;
                int white = 0;
                for (int i = 0; i < 4; i++) {
                    if (IO.charAt(g, i) == s[i]) {
                        black++;
                        continue;
                    }
                    for (int j = 0; j < 3; j++) {
                        if (IO.charAt(g, i) == s[j]) white++;
                    }
                }
                if (black == 4) break;
                IO.println(black + " black, " + white + " white");
            } else {
                IO.println("Wrong length.");
            }
        } while (tries < 12);
        IO.println(black == 4 ? "You won after " + tries + " tries." : "You lost. Code: " + new String(s, 0, 4));
    }
}
