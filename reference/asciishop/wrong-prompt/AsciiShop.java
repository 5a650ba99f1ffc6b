import java.util.Scanner;

/** Mistake: it prints a prompt. The task allows one line of output and nothing else. */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int width = 0;
        int height = 0;

        System.out.println("Please enter a picture:");
        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (height == 0) {
                width = line.length();
            } else if (line.length() != width) {
                System.out.println("INPUT MISMATCH");
                // Leaving main ends the program, so nothing more is read or printed.
                return;
            }
            height++;
        }

        System.out.println(width + " " + height);
    }
}
