// Streams that a program replaces are gone in the next case.
import java.io.ByteArrayInputStream;
import java.util.Scanner;

class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(new Scanner(System.in).nextLine());
        System.setIn(new ByteArrayInputStream(new byte[] {'x'}));
        System.setOut(System.err);
        System.out.println(System.in.read());
    }
}
