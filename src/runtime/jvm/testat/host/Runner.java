package testat.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kept JVM: gets one program's classes, then runs it as often as testat asks. */
public final class Runner {
    private Runner() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Wire wire = new Wire();
        Map<String, byte[]> lasting = wire.readFiles();
        Map<String, byte[]> renewed = wire.readFiles();
        ClassLoader host = Runner.class.getClassLoader();
        ProgramLoader ready = new ProgramLoader(renewed, new ProgramLoader(lasting, host));
        while (wire.hasRequest()) {
            String mainClass = wire.readText();
            Map<String, byte[]> driver = wire.readFiles();
            if (driver.isEmpty()) {
                new Run(wire).perform(ready, mainClass);
                // testat needs a moment for the reply, which would otherwise pass idly.
                ready = ready.successor();
            } else {
                // A driver reaches into the program's packages, so all share one loader.
                Map<String, byte[]> all = new HashMap<>(lasting);
                all.putAll(renewed);
                all.putAll(driver);
                new Run(wire).perform(new ProgramLoader(all, host), mainClass);
            }
        }
    }

    /** A new loader makes new classes, so no static field keeps its value from an earlier run. */
    private static final class ProgramLoader extends ClassLoader {
        private final Map<String, byte[]> classFiles;
        private final List<String> defined = new ArrayList<>();

        ProgramLoader(Map<String, byte[]> classFiles, ClassLoader parent) {
            super(parent);
            this.classFiles = classFiles;
        }

        /** Has its own copies of the classes that this one needed. Loading them runs none of their code. */
        ProgramLoader successor() throws ClassNotFoundException {
            ProgramLoader next = new ProgramLoader(classFiles, getParent());
            for (String name : defined) {
                next.loadClass(name);
            }
            return next;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            // Asking the parent first would cost an exception for each of the program's classes.
            byte[] classFile = classFiles.get(name.replace('.', '/').concat(".class"));
            if (classFile == null) {
                return Class.forName(name, false, getParent());
            }
            Class<?> loaded = findLoadedClass(name);
            if (loaded == null) {
                loaded = defineClass(name, classFile, 0, classFile.length);
                defined.add(name);
            }
            return loaded;
        }
    }
}
