import java.util.Scanner;

/** Reads a picture, changes it as the commands say, and prints it. */
public class AsciiShop {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        String[] rows = new String[input.nextInt()];
        for (int y = 0; y < rows.length; y++) {
            rows[y] = input.next();
        }
        AsciiImage image;
        try {
            image = new AsciiImage(rows);
        } catch (IllegalArgumentException uneven) {
            System.out.println("INPUT MISMATCH");
            return;
        }
        while (input.hasNext()) {
            switch (input.next()) {
                case "flip" -> image.mirror();
                case "transpose" -> image.transpose();
                case "fill" -> image.fill(input.nextInt(), input.nextInt(), input.next().charAt(0));
                case "undo" -> image.undo();
                default -> {
                    System.out.println("UNKNOWN COMMAND");
                    return;
                }
            }
        }
        for (String row : image.rows()) {
            System.out.println(row);
        }
        System.out.println(image.getWidth() + " " + image.getHeight());
    }
}
