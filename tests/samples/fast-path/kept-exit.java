// After System.exit no catch or finally block runs.
import java.util.Scanner;

class Main {
    public static void main(String[] args) throws Exception {
        System.out.print("before");
        try {
            System.exit(new Scanner(System.in).nextInt());
        } catch (Throwable caught) {
            System.out.println("caught");
        } finally {
            System.out.println("finally");
        }
    }
}
