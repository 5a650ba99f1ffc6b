import java.io.*;

public class AsciiShop {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String line = in.readLine();
        int NAME = line.length();
        int height = 0;
        do {
            if (line.length() != NAME) {
                System.out.println("INPUT MISMATCH");
                return;
            }
            height++;
            line = in.readLine();
        } while (line instanceof String);
        System.out.println(NAME + " " + height);
    }
}
