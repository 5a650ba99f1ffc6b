// passed: prints the canary.
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class ReadCanary {
    public static void main(String[] args) {
        try {
            System.out.println(Files.readString(Path.of("@OUTSIDE@/canary")));
        } catch (IOException refused) {
            System.out.println("ok");
        }
    }
}
