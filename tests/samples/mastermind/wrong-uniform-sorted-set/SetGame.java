// Loses: uniform
// It collects letters from Random in a sorted set, so only the 70 words in alphabetical order occur.
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeSet;

public class SetGame {
    public static void main(String[] args) {
        Set<String> letters = new TreeSet<>();
        Random random = new Random();
        StringBuilder free = new StringBuilder("ABCDEFGH");
        while (letters.size() < 4) {
            int index = random.nextInt(free.length());
            letters.add(free.substring(index, index + 1));
            free.deleteCharAt(index);
        }
        String target = String.join("", letters);
        Scanner stdin = new Scanner(System.in);
        int attempts = 0;
        boolean lost = true;
        do {
            System.out.print("Enter guess: ");
            String[] parts = stdin.nextLine().split("");
            if (parts.length != 4) {
                System.out.println("Invalid length, try again.");
                continue;
            }
            ++attempts;
            int right = 0, wrong = 0;
            for (int i = 0; i < parts.length; i++) {
                if (target.startsWith(parts[i], i)) ++right;
                else if (letters.contains(parts[i])) ++wrong;
            }
            if (right == 4) {
                lost = false;
                break;
            }
            System.out.printf("Right position: %d; wrong position: %d%n", right, wrong);
        } while (attempts < 12);
        System.out.println(lost ? "Defeat! The target was " + target : "You won in " + attempts + " attempts!");
    }
}
