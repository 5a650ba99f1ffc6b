package testat.host;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The line to testat, on the real stdin and stdout. Its other end is wire.rs. */
final class Wire {
    private final DataInputStream in =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final ByteArrayOutputStream reply = new ByteArrayOutputStream();
    private final DataOutputStream fields = new DataOutputStream(reply);

    /** Waits for the next request, and returns false if none will come. */
    boolean hasRequest() throws IOException {
        in.mark(1);
        int first = in.read();
        in.reset();
        return first >= 0;
    }

    int readNumber() throws IOException {
        return in.readInt();
    }

    byte[] readBytes() throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    String readText() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    List<String> readTexts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(readText());
        }
        return texts;
    }

    Map<String, byte[]> readFiles() throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            files.put(readText(), readBytes());
        }
        return files;
    }

    void writeNumber(int number) throws IOException {
        fields.writeInt(number);
    }

    void writeBytes(byte[] bytes) throws IOException {
        fields.writeInt(bytes.length);
        fields.write(bytes);
    }

    void writeText(String text) throws IOException {
        writeBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Sends what was written, with its length in front, in one piece. */
    void send() throws IOException {
        out.write(
                ByteBuffer.allocate(Integer.BYTES + reply.size())
                        .putInt(reply.size())
                        .put(reply.toByteArray())
                        .array());
        reply.reset();
    }
}
