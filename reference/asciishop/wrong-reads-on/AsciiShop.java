import java.util.Scanner;

/**
 * Mistake: it reads on after a mismatch.
 * The output is right, but it comes only once the input has ended.
 */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int width = 0;
        int height = 0;
        boolean mismatch = false;

        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (height == 0) {
                width = line.length();
            } else if (line.length() != width) {
                mismatch = true;
            }
            height++;
        }

        System.out.println(mismatch ? "INPUT MISMATCH" : width + " " + height);
    }
}
