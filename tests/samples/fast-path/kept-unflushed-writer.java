// What a program leaves in its own buffer is lost.
import java.io.PrintWriter;

class Main {
    public static void main(String[] args) throws Exception {
        PrintWriter out = new PrintWriter(System.out);
        out.println("flushed");
        out.flush();
        out.println("lost");
    }
}
