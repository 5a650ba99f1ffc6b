import java.util.Scanner;

/** Mistake: break leaves only the loop, so the size is printed after the message. */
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
                break;
            }
            height++;
        }

        System.out.println(width + " " + height);
    }
}
