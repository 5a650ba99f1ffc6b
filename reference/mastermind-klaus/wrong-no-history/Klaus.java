import java.util.Scanner;

/** Mistake: = instead of += forgets the earlier rounds, so only the latest one is shown. */
public class Klaus {
    static final int LENGTH = 4;
    static final int DIGITS = 6;
    static final int ROUNDS = 5;
    static final int WALK_METRES = 50;

    static final Scanner INPUT = new Scanner(System.in);
    static int secondsLeft = 45 * 60;

    public static void main(String[] args) {
        String code = drawCode();
        System.out.println("Crack the code. Before each digit, walk 50 m: gehe METRES SECONDS");
        play(code);
        System.out.println("The code was " + code + ".");
    }

    static String drawCode() {
        String code = "";
        while (code.length() < LENGTH) {
            code += Zufall.zufallszahl(DIGITS) + 1;
        }
        return code;
    }

    static void play(String code) {
        String history = "";
        for (int round = 1; round <= ROUNDS; round++) {
            String guess = "";
            while (guess.length() < LENGTH) {
                String digit = readDigit();
                if (digit == null) {
                    return;
                }
                guess += digit;
                System.out.println("Guess: " + guess);
            }

            int black = countInPlace(code, guess);
            int white = countShared(code, guess) - black;
            history =
                    "Round " + round + ": " + guess + " black " + black + " white " + white + "\n";
            System.out.print(history);
            if (black == LENGTH) {
                System.out.println("You win.");
                return;
            }
        }
        System.out.println("You lose.");
    }

    /** Reads until the player has walked far enough and names a digit. Null ends the game. */
    static String readDigit() {
        int metresToGo = WALK_METRES;
        while (INPUT.hasNextLine()) {
            String line = INPUT.nextLine();
            if (line.matches("gehe [0-9]{1,9} [0-9]{1,9}")) {
                String[] words = line.split(" ");
                metresToGo = Math.max(0, metresToGo - Integer.parseInt(words[1]));
                secondsLeft -= Integer.parseInt(words[2]);
                if (secondsLeft < 0) {
                    System.out.println("Time is up.");
                    return null;
                }
                System.out.println(metresToGo + " m to go, " + secondsLeft + " s left.");
            } else if (!line.matches("[1-6]")) {
                System.out.println("Not a digit from 1 to 6.");
            } else if (metresToGo > 0) {
                System.out.println("Walk " + metresToGo + " m first.");
            } else {
                return line;
            }
        }
        System.out.println("You gave up.");
        return null;
    }

    static int countInPlace(String code, String guess) {
        int count = 0;
        for (int place = 0; place < LENGTH; place++) {
            if (code.charAt(place) == guess.charAt(place)) {
                count++;
            }
        }
        return count;
    }

    /** Counts the digits that both have, wherever they stand. Each is paired at most once. */
    static int countShared(String code, String guess) {
        StringBuilder unpaired = new StringBuilder(code);
        for (char digit : guess.toCharArray()) {
            int place = unpaired.indexOf(String.valueOf(digit));
            if (place >= 0) {
                unpaired.deleteCharAt(place);
            }
        }
        return LENGTH - unpaired.length();
    }
}
