// Loses: bad-length
// It refuses only lines that are too short. A longer one is scored by its first four letters.
import java.io.BufferedReader;
import java.io.InputStreamReader;

public class App {
    public static void main(String[] args) throws Exception {
        var reader = new BufferedReader(new InputStreamReader(System.in));
        var unused = new StringBuffer("ABCDEFGH");
        var hidden = new StringBuffer();
        for (char top = 'H'; top > 'D'; top--) {
            int at = Zufall.zufallszeichen(top) - 'A';
            hidden.append(unused.charAt(at));
            unused.delete(at, at + 1);
        }
        int lives = 12;
        do {
            System.out.println("You have " + lives + " guesses left.");
            var text = reader.readLine();
            if (text.length() < 4) {
                System.out.println("Please use 4 letters.");
                continue;
            }
            int good = 0, moved = 0;
            for (int p = 0; p < 4; p++) {
                int found = hidden.indexOf(text.substring(p, p + 1));
                good += found == p ? 1 : 0;
                moved += found != p && found >= 0 ? 1 : 0;
            }
            if (good == 4) {
                System.out.println("Correct! It took you " + (13 - lives) + " guesses.");
                break;
            }
            System.out.println(good + " in place, " + moved + " out of place");
            lives--;
        } while (lives > 0);
        if (lives == 0) System.out.println("You failed. The answer is " + hidden);
    }
}
