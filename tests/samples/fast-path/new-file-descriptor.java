// The real stdout can be opened again.
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

class Main {
    public static void main(String[] args) throws Exception {
        new PrintStream(new FileOutputStream(FileDescriptor.out), true).println("direct");
    }
}
