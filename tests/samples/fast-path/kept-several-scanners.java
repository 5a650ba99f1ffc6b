// The first Scanner swallows all input that is there.
import java.util.Scanner;

class Main {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 2; i++) {
            System.out.printf("%s %.1f%n", new Scanner(System.in).nextLine(), 0.25 * i);
        }
    }
}
