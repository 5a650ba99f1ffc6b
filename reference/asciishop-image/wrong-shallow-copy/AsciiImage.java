import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A sample with one mistake: the copy for undo shares its rows with the picture. */
public class AsciiImage {
    private static final char BACKGROUND = '.';

    private final Deque<char[][]> earlier = new ArrayDeque<>();
    private char[][] pixels;

    public AsciiImage(int width, int height) {
        pixels = new char[height][width];
        for (char[] row : pixels) {
            Arrays.fill(row, BACKGROUND);
        }
    }

    public AsciiImage(String[] rows) {
        pixels = new char[rows.length][];
        for (int y = 0; y < rows.length; y++) {
            if (rows[y].length() != rows[0].length()) {
                throw new IllegalArgumentException("the rows differ in length");
            }
            pixels[y] = rows[y].toCharArray();
        }
    }

    public int getWidth() {
        return pixels[0].length;
    }

    public int getHeight() {
        return pixels.length;
    }

    public char getPixel(int x, int y) {
        return pixels[y][x];
    }

    public void setPixel(int x, int y, char colour) {
        char[][] next = copy();
        next[y][x] = colour;
        changeTo(next);
    }

    public String[] rows() {
        String[] rows = new String[getHeight()];
        for (int y = 0; y < rows.length; y++) {
            rows[y] = new String(pixels[y]);
        }
        return rows;
    }

    public void flip() {
        char[][] next = new char[getHeight()][];
        for (int y = 0; y < next.length; y++) {
            next[y] = pixels[getHeight() - 1 - y];
        }
        changeTo(next);
    }

    public void transpose() {
        char[][] next = new char[getWidth()][getHeight()];
        for (int y = 0; y < getHeight(); y++) {
            for (int x = 0; x < getWidth(); x++) {
                next[x][y] = pixels[y][x];
            }
        }
        changeTo(next);
    }

    public void fill(int x, int y, char colour) {
        char old = getPixel(x, y);
        changeTo(copy());
        if (old != colour) {
            spread(x, y, old, colour);
        }
    }

    public boolean undo() {
        if (earlier.isEmpty()) {
            return false;
        }
        pixels = earlier.pop();
        return true;
    }

    private void spread(int x, int y, char old, char colour) {
        if (x >= 0 && x < getWidth() && y >= 0 && y < getHeight() && pixels[y][x] == old) {
            pixels[y][x] = colour;
            spread(x - 1, y, old, colour);
            spread(x + 1, y, old, colour);
            spread(x, y - 1, old, colour);
            spread(x, y + 1, old, colour);
        }
    }

    private char[][] copy() {
        char[][] copy = new char[getHeight()][];
        for (int y = 0; y < copy.length; y++) {
            copy[y] = pixels[y];
        }
        return copy;
    }

    private void changeTo(char[][] next) {
        earlier.push(pixels);
        pixels = next;
    }
}
