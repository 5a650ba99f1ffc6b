import java.util.Scanner;

public class AsciiShop {
    static class Picture {
        int NAME = -1;
        int height;

        boolean add(String row) {
            if (height++ == 0) {
                NAME = row.length();
            }
            return !(row.length() != NAME);
        }

        @Override
        public String toString() {
            return String.format("%d %d", NAME, height);
        }
    }

    public static void main(String[] args) {
        Picture picture = new Picture();
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            if (!picture.add(in.nextLine())) {
                System.out.println("INPUT MISMATCH");
                return;
            }
        }
        System.out.println(picture);
    }
}
