import java.util.Scanner;

/** Reads a picture line by line and prints its width and height. */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int width = 0;
        int height = 0;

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
