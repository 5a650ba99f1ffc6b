/** Prints a random picture. Lower draws give a smaller and plainer one, so a failure shrinks well. */
public class Pictures {
    static final String INK = "#*+-./:=@\\_|0aZ";

    public static void main(String[] args) {
        int height = 1 + Zufall.zufallszahl(9);
        int width = 1 + Zufall.zufallszahl(24);
        // Two pictures in three have one line with a length of its own.
        int oddRow = Zufall.zufallszahl(3) == 0 ? -1 : Zufall.zufallszahl(height);
        int oddWidth = 1 + Zufall.zufallszahl(width + 8);

        for (int row = 0; row < height; row++) {
            System.out.println(line(row == oddRow ? oddWidth : width));
        }
    }

    static String line(int length) {
        StringBuilder line = new StringBuilder();
        while (line.length() < length) {
            line.append(INK.charAt(Zufall.zufallszahl(INK.length())));
        }
        return line.toString();
    }
}
