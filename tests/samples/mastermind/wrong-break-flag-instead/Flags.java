// Loses: break
// A flag ends the game. Its breaks leave only an inner loop and a switch.
import java.util.Scanner;

public class Flags {
    public static void main(String[] args) {
        char[] pool = {'H', 'G', 'F', 'E', 'D', 'C', 'B', 'A'};
        char[] secret = new char[4];
        for (int i = 0; i < secret.length; i++) {
            int pick = Zufall.zufallszeichen((char) ('H' - i)) - 'A';
            secret[i] = pool[pick];
            System.arraycopy(pool, pick + 1, pool, pick, 7 - pick);
        }
        Scanner source = new Scanner(System.in);
        boolean won = false;
        int moves = 0;
        do {
            System.out.print("Move: ");
            char[] move = source.nextLine().toCharArray();
            if (move.length != 4) {
                System.out.println("Take a break; then enter four letters.");
                continue;
            }
            moves++;
            int black = 0, white = 0;
            for (int i = 0; i < 4; i++) {
                for (int j = 0; j < 4; j++) {
                    if (move[i] == secret[j]) {
                        if (i == j) black++; else white++;
                        break;
                    }
                }
            }
            switch (black) {
                case 4:
                    won = true;
                    break;
                default:
                    System.out.println("Black: " + black + " White: " + white);
            }
        } while (!won && moves < 12);
        System.out.println(won ? "You won in " + moves + " moves." : "You lost. Secret: " + String.valueOf(secret));
    }
}
