package testat.host;

import testat.hooks.Hooks;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** One run of a program in the kept JVM, with its own streams, environment and exit. */
final class Run implements Hooks.World {
    /** What a reply says of the run, in the order of kept_run.rs. */
    private enum State {
        WAITING,
        EXITED,
        STOPPED,
        IN_DOUBT
    }

    /** What a request says after its input, in the order of kept_run.rs. */
    private enum Then {
        MORE,
        END_OF_INPUT,
        STOP
    }

    /** Unwinds the program once its run is over. Whatever it does on the way is ignored. */
    private static final class Over extends Error {
        private static final long serialVersionUID = 1;

        Over() {
            super(null, null, false, false);
        }
    }

    private final Wire wire;
    private final List<String> arguments;
    private final Map<String, byte[]> environment;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private long outputLeft;
    private int printsLeft;
    private byte[] input;
    private int inputPosition;
    private Then afterInput;
    private State end;
    private int exitStatus;

    Run(Wire wire) throws IOException {
        this.wire = wire;
        arguments = wire.readTexts();
        environment = wire.readFiles();
        outputLeft = wire.readNumber();
        printsLeft = wire.readNumber();
        receiveInput();
    }

    void perform(ClassLoader loader, String mainClass) throws IOException {
        Thread.currentThread().setContextClassLoader(loader);
        System.setIn(new BufferedInputStream(new Input()));
        System.setOut(new PrintStream(new Output(stdout), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new Output(stderr), true, StandardCharsets.UTF_8));
        Hooks.enter(this);
        try {
            callMain(loader, mainClass);
            endAs(State.EXITED, 0);
        } catch (ReflectiveOperationException | Error trouble) {
            // Errors, such as a failing static initialiser, read differently under the real
            // launcher.
            endAs(State.IN_DOUBT, 0);
        }
        reply(end);
    }

    @Override
    public String getenv(String name) {
        byte[] value = environment.get(name);
        if (value == null) {
            throw endAs(State.IN_DOUBT, 0);
        }
        return new String(value, StandardCharsets.UTF_8);
    }

    @Override
    public void exit(int status) {
        throw endAs(State.EXITED, status);
    }

    private void callMain(ClassLoader loader, String mainClass)
            throws ReflectiveOperationException {
        Method main = loader.loadClass(mainClass).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) arguments.toArray(new String[0]));
        } catch (InvocationTargetException wrapper) {
            if (!(wrapper.getCause() instanceof Exception uncaught)) {
                throw wrapper;
            }
            Traces.printAsLauncherWould(uncaught);
            endAs(State.EXITED, 1);
        }
    }

    /** Only the first end counts. */
    private Over endAs(State state, int status) {
        if (end == null) {
            end = state;
            exitStatus = status;
        }
        return new Over();
    }

    private void reply(State state) throws IOException {
        wire.writeNumber(state.ordinal());
        wire.writeNumber(exitStatus);
        wire.writeBytes(stdout.toByteArray());
        wire.writeBytes(stderr.toByteArray());
        wire.send();
        stdout.reset();
        stderr.reset();
    }

    private void receiveInput() throws IOException {
        input = wire.readBytes();
        inputPosition = 0;
        afterInput = Then.values()[wire.readNumber()];
    }

    private final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            return awaitInput() ? input[inputPosition++] & 0xFF : -1;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (!awaitInput()) {
                return -1;
            }
            int count = Math.min(length, available());
            System.arraycopy(input, inputPosition, buffer, offset, count);
            inputPosition += count;
            return count;
        }

        @Override
        public int available() {
            return input.length - inputPosition;
        }

        /** Here the program is seen to wait. Returns false at the end of the input. */
        private boolean awaitInput() throws IOException {
            while (end == null && available() == 0 && afterInput == Then.MORE) {
                reply(State.WAITING);
                receiveInput();
            }
            if (end != null || afterInput == Then.STOP) {
                throw endAs(State.STOPPED, 0);
            }
            return available() > 0;
        }
    }

    private final class Output extends OutputStream {
        private final ByteArrayOutputStream collected;

        Output(ByteArrayOutputStream collected) {
            this.collected = collected;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            outputLeft -= length;
            if (end != null || outputLeft < 0 || --printsLeft < 0) {
                throw endAs(State.IN_DOUBT, 0);
            }
            collected.write(bytes, offset, length);
        }
    }
}
