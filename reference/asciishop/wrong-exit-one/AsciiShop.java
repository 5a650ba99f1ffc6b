import java.util.Scanner;

/** Mistake: it ends with exit code 1 after a mismatch. The task asks for 0 in both cases. */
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
                System.exit(1);
            }
            height++;
        }

        System.out.println(width + " " + height);
    }
}
