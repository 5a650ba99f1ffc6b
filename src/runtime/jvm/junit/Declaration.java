package testat.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.concurrent.TimeUnit;

/**
 * The method of a test, and what its annotations say. Each course has its own copy of Gradescope's
 * annotation, and only one version of JUnit may be there, so all are known by their names.
 */
final class Declaration {
    /** Null for a test that a runner has made up. */
    private final Method method;

    private Declaration(Method method) {
        this.method = method;
    }

    static Declaration of(String className, String name) {
        try {
            ClassLoader loader = Declaration.class.getClassLoader();
            return new Declaration(find(Class.forName(className, false, loader), name));
        } catch (ClassNotFoundException | LinkageError missing) {
            return new Declaration(null);
        }
    }

    String owner() {
        return method == null ? "" : method.getDeclaringClass().getSimpleName();
    }

    Number weight() {
        Object maxScore = field(method, "GradedTest", "max_score");
        Object weight = maxScore == null ? field(method, "GradedTest", "points") : maxScore;
        return weight instanceof Number number ? number : null;
    }

    boolean isHidden() {
        Object visibility = field(method, "GradedTest", "visibility");
        return visibility != null && !"visible".equalsIgnoreCase(visibility.toString());
    }

    Double seconds() {
        if (field(method, "Test", "timeout") instanceof Long millis) {
            return millis / 1000.0;
        }
        Double seconds = timeout(method);
        Class<?> around = method == null ? null : method.getDeclaringClass();
        for (; seconds == null && around != null; around = around.getEnclosingClass()) {
            seconds = timeout(around);
        }
        return seconds;
    }

    private static Double timeout(AnnotatedElement element) {
        if (field(element, "Timeout", "value") instanceof Long count
                && field(element, "Timeout", "unit") instanceof TimeUnit unit) {
            return unit.toMillis(count) / 1000.0;
        }
        return null;
    }

    private static Method find(Class<?> type, String name) {
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            // Of two overloads, the one without annotations is a helper.
            if (method.getName().equals(name)
                    && (found == null || method.getAnnotations().length > 0)) {
                found = method;
            }
        }
        if (found == null && type.getSuperclass() != null) {
            found = find(type.getSuperclass(), name);
        }
        for (Class<?> parent : type.getInterfaces()) {
            found = found == null ? find(parent, name) : found;
        }
        return found;
    }

    /** Null unless there is such an annotation, and it has this key. */
    private static Object field(AnnotatedElement element, String annotationName, String key) {
        if (element == null) {
            return null;
        }
        for (Annotation annotation : element.getAnnotations()) {
            if (annotation.annotationType().getSimpleName().equals(annotationName)) {
                try {
                    Method field = annotation.annotationType().getMethod(key);
                    field.setAccessible(true);
                    return field.invoke(annotation);
                } catch (ReflectiveOperationException absent) {
                    return null;
                }
            }
        }
        return null;
    }
}
