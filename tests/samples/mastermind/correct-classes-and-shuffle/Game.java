// Sample: three classes, Collections.shuffle, echoes the guess, reads two calls below the loop.
public class Game {
    private final Secret secret = new Secret();
    private final Player player = new Player();
    private int turns;

    private boolean playTurn() {
        String guess = player.ask();
        turns++;
        int exact = secret.exact(guess);
        if (exact < 4) {
            System.out.println("Your guess " + guess + " has " + secret.misplaced(guess)
                + " letter(s) in the wrong spot and " + exact + " in the right spot.");
        }
        return exact == 4;
    }

    private void run() {
        boolean solved;
        do {
            solved = playTurn();
            if (solved) {
                System.out.println("Well done, you found the word after " + turns + " turns.");
                break;
            }
        } while (turns < 12);
        if (!solved) {
            System.out.println("Sorry, you did not find the word. It was \"" + secret + "\".");
        }
    }

    public static void main(String[] args) {
        new Game().run();
    }
}
