// Loses: draws
// Mistake: after a repeat it draws again. That is fair, but it can take any number of draws.
public class Mastermind {
    static final int LENGTH = 4;
    static final int MAX_GUESSES = 12;

    public static void main(String[] args) {
        String secret = drawSecret();
        IO.println("Find my word: four different letters from A to H.");

        int guesses = 0;
        String guess;
        do {
            guess = readGuess();
            guesses++;
            if (guess.equals(secret)) {
                break;
            }
            printFeedback(secret, guess);
        } while (guesses < MAX_GUESSES);

        if (guess.equals(secret)) {
            IO.println("You win! Guesses needed: " + guesses);
        } else {
            IO.println("You lose. The secret was " + secret + ".");
        }
    }

    static String drawSecret() {
        String secret = "";
        while (secret.length() < LENGTH) {
            char letter = Zufall.zufallszeichen('H');
            if (secret.indexOf(letter) < 0) {
                secret += letter;
            }
        }
        return secret;
    }

    static String readGuess() {
        while (true) {
            IO.print("Your guess: ");
            String guess = IO.readLine();
            if (guess.length() == LENGTH) {
                return guess;
            }
            IO.println("Please enter exactly four letters.");
        }
    }

    static void printFeedback(String secret, String guess) {
        int rightPlace = 0;
        int wrongPlace = 0;
        for (int place = 0; place < LENGTH; place++) {
            char letter = guess.charAt(place);
            if (letter == secret.charAt(place)) {
                rightPlace++;
            } else if (secret.indexOf(letter) >= 0) {
                wrongPlace++;
            }
        }
        IO.println("Right place: " + rightPlace + ", wrong place: " + wrongPlace);
    }
}
