import java.util.Scanner;

public class AsciiShop {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int NAME = in.nextLine().length();
        int height = 1;
        for (; in.hasNextLine(); height++) {
            if (in.nextLine().length() != NAME) {
                System.out.println("INPUT MISMATCH");
                return;
            }
        }
        System.out.println(NAME + " " + height);
    }
}
