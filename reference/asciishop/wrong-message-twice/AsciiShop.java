import java.util.Scanner;

/** Mistake: it does not stop at the first mismatch, so each uneven line prints the message. */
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
                System.out.println("INPUT MISMATCH");
                mismatch = true;
            }
            height++;
        }

        if (!mismatch) {
            System.out.println(width + " " + height);
        }
    }
}
