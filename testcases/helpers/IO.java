import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.NoSuchElementException;

/** Simple input and output. Put this file beside your program and leave it as it is. */
public final class IO {
    private IO() {}

    /**
     * Reads the next line and returns it without its line end.
     *
     * @throws NoSuchElementException if the input has ended
     */
    public static String readLine() {
        int next = readByte();
        if (next < 0) {
            throw new NoSuchElementException("IO.readLine: the input has ended, no line is left");
        }
        // Byte by byte, so that the lines after this one are left for any other reader.
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (next >= 0 && next != '\n') {
            bytes.write(next);
            next = readByte();
        }
        String line = new String(bytes.toByteArray(), StandardCharsets.UTF_8);
        return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
    }

    /** As in Java 25: reads the next line, and returns null if the input has ended. */
    public static String readln() {
        try {
            return readLine();
        } catch (NoSuchElementException ended) {
            return null;
        }
    }

    /** Prints {@code prompt}, and then does the same. */
    public static String readln(String prompt) {
        System.out.print(prompt);
        return readln();
    }

    /** Returns the number of characters in {@code text}. */
    public static int length(String text) {
        return text.length();
    }

    /** Returns the character at {@code index}. The first one has index 0. */
    public static char charAt(String text, int index) {
        return text.charAt(index);
    }

    /** Prints a text, a character, a number or any other value. */
    public static void print(Object value) {
        System.out.print(value);
    }

    /** Prints the characters one after the other. */
    public static void print(char[] characters) {
        System.out.print(characters);
    }

    /** Prints a value and ends the line. */
    public static void println(Object value) {
        System.out.println(value);
    }

    /** Prints the characters one after the other and ends the line. */
    public static void println(char[] characters) {
        System.out.println(characters);
    }

    /** Ends the line. */
    public static void println() {
        System.out.println();
    }

    private static int readByte() {
        try {
            return System.in.read();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
