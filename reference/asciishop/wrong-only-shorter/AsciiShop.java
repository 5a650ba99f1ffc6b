import java.util.Scanner;

/** Mistake: it compares with < instead of !=, so a line that is too long gets through. */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int width = 0;
        int height = 0;

        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (height == 0) {
                width = line.length();
            } else if (line.length() < width) {
                System.out.println("INPUT MISMATCH");
                // Leaving main ends the program, so nothing more is read or printed.
                return;
            }
            height++;
        }

        System.out.println(width + " " + height);
    }
}
