// A file that one case writes is not there in the next.
import java.io.File;
import java.io.FileWriter;

class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(new File("left.txt").exists());
        new FileWriter("left.txt").close();
    }
}
