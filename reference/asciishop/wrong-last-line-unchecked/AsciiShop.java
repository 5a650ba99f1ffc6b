import java.util.Scanner;

/** Mistake: it checks a line only if another one follows, so the last line is never checked. */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int width = 0;
        int height = 0;

        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (height == 0) {
                width = line.length();
            } else if (input.hasNextLine() && line.length() != width) {
                System.out.println("INPUT MISMATCH");
                // Leaving main ends the program, so nothing more is read or printed.
                return;
            }
            height++;
        }

        System.out.println(width + " " + height);
    }
}
