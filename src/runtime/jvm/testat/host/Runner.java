package testat.host;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The kept JVM: gets one program's classes, then runs it as often as testat asks. */
public final class Runner {
    private Runner() {
    }

    public static void main(String[] args) throws IOException {
        Wire wire = new Wire();
        Map<String, byte[]> program = wire.readFiles();
        while (wire.hasRequest()) {
            String mainClass = wire.readText();
            Map<String, byte[]> classFiles = new HashMap<>(program);
            classFiles.putAll(wire.readFiles());
            ClassLoader loader = new ProgramLoader(classFiles);
            Thread.currentThread().setContextClassLoader(loader);
            new Run(wire).perform(loader, mainClass);
        }
    }

    /** A new loader makes new classes, so no static field keeps its value from an earlier run. */
    private static final class ProgramLoader extends ClassLoader {
        private final Map<String, byte[]> classFiles;

        ProgramLoader(Map<String, byte[]> classFiles) {
            super(Runner.class.getClassLoader());
            this.classFiles = classFiles;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            // Asking the parent first would cost an exception for each of the program's classes.
            byte[] classFile = classFiles.get(name.replace('.', '/').concat(".class"));
            if (classFile == null) {
                return Class.forName(name, false, getParent());
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, classFile, 0, classFile.length);
        }
    }
}
