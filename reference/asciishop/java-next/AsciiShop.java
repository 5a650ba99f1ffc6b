import java.util.Scanner;

/**
 * Reads a picture and prints its width and height.
 * A picture has no spaces, so each word that Scanner.next returns is one whole line.
 */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int width = 0;
        int height = 0;

        while (input.hasNext()) {
            String line = input.next();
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
