package testat.host;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * The kept compiler. Sources and classes travel over the wire and never touch a disk, and each
 * request is a task of its own, so no student's code can meet another's.
 */
public final class Compiler {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager jdkFiles =
            javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);

    /** Of the JDK's and the course's packages. Listing them anew would take two fifths of each compilation. */
    private final Map<List<Object>, Iterable<JavaFileObject>> listings = new HashMap<>();

    private Compiler() throws IOException {
        List<File> libraries = new ArrayList<>();
        for (String entry :
                System.getenv().getOrDefault("CLASSPATH", "").split(File.pathSeparator)) {
            if (entry.endsWith(".jar")) {
                libraries.add(new File(entry));
            }
        }
        jdkFiles.setLocation(StandardLocation.CLASS_PATH, libraries);
    }

    public static void main(String[] args) throws IOException {
        Wire wire = new Wire();
        Compiler compiler = new Compiler();
        while (wire.hasRequest()) {
            compiler.answer(wire);
        }
    }

    private void answer(Wire wire) throws IOException {
        List<String> options = wire.readTexts();
        List<JavaFileObject> sources = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : wire.readFiles().entrySet()) {
            sources.add(new Source(file.getKey(), file.getValue()));
        }
        // Setting up all the JDK's modules takes longer than compiling a small program.
        List<String> baseOnly = new ArrayList<>(List.of("--limit-modules", "java.base"));
        baseOnly.addAll(options);
        Attempt attempt = new Attempt(baseOnly, sources);
        if (!attempt.succeeded) {
            attempt = new Attempt(options, sources);
        }
        attempt.sendTo(wire);
    }

    private final class Attempt {
        private final StringWriter log = new StringWriter();
        private final ClassCollector output = new ClassCollector();
        private final boolean succeeded;

        Attempt(List<String> options, List<JavaFileObject> sources) {
            succeeded = javac.getTask(log, output, null, options, null, sources).call();
        }

        void sendTo(Wire wire) throws IOException {
            wire.writeNumber(succeeded ? 1 : 0);
            wire.writeText(log.toString());
            wire.writeNumber(output.classFiles.size());
            for (Map.Entry<String, ByteArrayOutputStream> file : output.classFiles.entrySet()) {
                wire.writeText(file.getKey());
                wire.writeBytes(file.getValue().toByteArray());
            }
            wire.send();
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;

        Source(String path, byte[] content) {
            super(new File("/", path).toURI(), Kind.SOURCE);
            this.path = path;
            text = new String(content, StandardCharsets.UTF_8);
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classFiles = new TreeMap<>();

        ClassCollector() {
            super(jdkFiles);
        }

        @Override
        public Iterable<JavaFileObject> list(
                Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            List<Object> key = List.of(location, name, Set.copyOf(kinds), recurse);
            if (!listings.containsKey(key)) {
                listings.put(key, super.list(location, name, kinds, recurse));
            }
            return listings.get(key);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            classFiles.put(name.replace('.', '/') + kind.extension, content);
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return content;
                }
            };
        }
    }
}
