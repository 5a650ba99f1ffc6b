package testat.drivers;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Sends reports to testat: on stdout, behind a secret that came on stdin. The other end is reports.rs. */
public final class Reports {
    private static final String MISFIT = "misfit: ";
    private static final String DOUBTFUL = "perhaps of a library: ";
    private static final String[] FRAMEWORKS = {
        "testat.", "org.junit.", "junit.", "org.opentest4j.", "org.hamcrest.", "org.assertj.",
    };
    private static final int MOST_FRAMES = 25;
    private static final int LONGEST_ERROR = 2000;

    private final PrintStream line = System.out;
    private final StringBuilder secret = new StringBuilder();

    public Reports() {
        try {
            for (int next = System.in.read(); next > '\n'; next = System.in.read()) {
                secret.append((char) next);
            }
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        System.setOut(
                new PrintStream(line, true, StandardCharsets.UTF_8) {
                    @Override
                    public void close() {
                        flush();
                    }
                });
    }

    public void send(String json) {
        byte[] report = (secret + json + "\n").getBytes(StandardCharsets.UTF_8);
        line.write(report, 0, report.length);
        line.flush();
    }

    public void send(String kind, String scope, String moreFields) {
        send("{" + quote(kind) + ":{\"scope\":" + quote(scope) + moreFields + "}}");
    }

    /** A thread that the code has left running must not keep the case waiting, nor a hook that it has added. */
    public void halt() {
        Runtime.getRuntime().halt(0);
    }

    public static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }

    public static String list(List<String> items) {
        return "[" + String.join(",", items) + "]";
    }

    /** {@code suite} has the names of the outermost classes of the course's tests. */
    public static String describe(Throwable caught, Set<String> suite) {
        boolean isWrapper =
                caught instanceof ExceptionInInitializerError && caught.getCause() != null;
        Throwable thrown = isWrapper ? caught.getCause() : caught;
        List<String> types = new ArrayList<>();
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            types.add(quote(type.getName()));
        }
        String error = String.valueOf(thrown);
        String message = String.valueOf(thrown.getMessage());
        boolean isCut = thrown.getClass() == LinkageError.class && message.startsWith(MISFIT);
        boolean isDoubtful = isCut && message.startsWith(DOUBTFUL, MISFIT.length());
        int marks = MISFIT.length() + (isDoubtful ? DOUBTFUL.length() : 0);
        error =
                isCut
                        ? message.substring(marks)
                        : error.substring(0, Math.min(error.length(), LONGEST_ERROR));
        StringBuilder trace = new StringBuilder(error).append(frames(thrown));
        if (thrown.getCause() != null) {
            trace.append("\nCaused by: ")
                    .append(thrown.getCause())
                    .append(frames(thrown.getCause()));
        }
        String place = "null";
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (suite.contains(frame.getClassName().split("\\$")[0])) {
                place = quote(frame.getFileName() + ":" + frame.getLineNumber());
                break;
            }
        }
        boolean isMisfit =
                isCut || thrown.getClass().getSimpleName().equals("InvalidTestClassError");
        return "{\"types\":"
                + list(types)
                + ",\"error\":"
                + quote(error)
                + ",\"trace\":"
                + quote(trace + "\n")
                + ",\"is_misfit\":"
                + isMisfit
                + ",\"may_be_courses\":"
                + (isDoubtful || isAboutALibrary(thrown))
                + ",\"place\":"
                + place
                + "}";
    }

    /** A class or a method is missing that the compiler has seen, or JUnit can't make sense of a test. */
    private static boolean isAboutALibrary(Throwable thrown) {
        boolean lacksClass =
                thrown instanceof NoClassDefFoundError
                        && thrown.getCause() instanceof ClassNotFoundException;
        boolean isFrameworks = false;
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            isFrameworks |= type.getName().equals("org.junit.platform.commons.JUnitException");
            isFrameworks |= type.getSimpleName().equals("InvalidTestClassError");
        }
        return lacksClass || isFrameworks || thrown instanceof IncompatibleClassChangeError;
    }

    /** Down to the last frame that a student or a tutor wrote. */
    private static String frames(Throwable thrown) {
        StringBuilder lines = new StringBuilder();
        int kept = 0;
        int count = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().contains("TestatCalls") || count == MOST_FRAMES) {
                break;
            }
            if (!isFrameworks(frame.getClassName())) {
                count++;
                lines.append("\n\tat ")
                        .append(frame.getClassName())
                        .append('.')
                        .append(frame.getMethodName());
                lines.append('(')
                        .append(frame.getFileName())
                        .append(':')
                        .append(frame.getLineNumber())
                        .append(')');
                kept = frame.getModuleName() == null ? lines.length() : kept;
            }
        }
        return lines.substring(0, kept);
    }

    private static boolean isFrameworks(String name) {
        for (String start : FRAMEWORKS) {
            if (name.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
