package testat.drivers;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reports what the classes in its arguments declare and inherit. None of their code runs. */
public final class Outline {
    private Outline() {}

    public static void main(String[] names) throws ClassNotFoundException {
        Reports reports = new Reports();
        List<String> classes = new ArrayList<>();
        for (String name : names) {
            Class<?> type =
                    Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            if (!type.isAnonymousClass() && !type.isSynthetic()) {
                classes.add(describe(type));
            }
        }
        reports.send("{\"outline\":" + Reports.list(classes) + "}");
    }

    private static String describe(Class<?> type) {
        List<String> members = new ArrayList<>();
        List<String> parents = new ArrayList<>();
        List<String> ancestors = new ArrayList<>();
        for (Class<?> owner : lineage(type)) {
            if (owner == Object.class) {
                continue;
            }
            String relation =
                    (owner.isInterface() && !type.isInterface() ? "implements " : "extends ")
                            + owner.getSimpleName();
            boolean isImplied = owner == Enum.class || owner == Record.class;
            if (owner != type) {
                ancestors.add(Reports.quote(relation));
            }
            if (!isImplied
                    && (owner == type.getSuperclass()
                            || List.of(type.getInterfaces()).contains(owner))) {
                parents.add(Reports.quote(relation));
            }
            List<Member> declared = new ArrayList<>(List.of(owner.getDeclaredFields()));
            Collections.addAll(declared, owner.getDeclaredMethods());
            if (owner == type) {
                Collections.addAll(declared, owner.getDeclaredConstructors());
            }
            List<String> own = new ArrayList<>();
            for (Member member : declared) {
                if (!member.isSynthetic()
                        && (owner == type || !Modifier.isPrivate(member.getModifiers()))) {
                    own.add(describe(member, type));
                }
            }
            // Reflection lists them in no fixed order.
            Collections.sort(own);
            members.addAll(own);
        }
        String kind =
                type.isEnum()
                        ? " enum"
                        : type.isRecord() ? " record" : type.isInterface() ? "" : " class";
        return "{\"name\":"
                + Reports.quote(type.getSimpleName())
                + ",\"modifiers\":"
                + words(Modifier.toString(type.getModifiers()) + kind)
                + ",\"parents\":"
                + Reports.list(parents)
                + ",\"ancestors\":"
                + Reports.list(ancestors)
                + ",\"members\":"
                + Reports.list(members)
                + "}";
    }

    private static String describe(Member member, Class<?> heir) {
        String name = heir.getSimpleName();
        List<String> types = new ArrayList<>();
        if (member instanceof Method method) {
            name = method.getName();
            types = typeAndParents(method.getGenericReturnType(), method.getReturnType());
        } else if (member instanceof Field field) {
            name = field.getName();
            types = typeAndParents(field.getGenericType(), field.getType());
        }
        String parameters = "null";
        int modifiers = member.getModifiers() & Modifier.fieldModifiers();
        if (member instanceof Executable executable) {
            List<String> listed = new ArrayList<>();
            for (Type parameter : executable.getGenericParameterTypes()) {
                listed.add(Reports.quote(parameter.getTypeName()));
            }
            parameters = Reports.list(listed);
            modifiers = member.getModifiers() & Modifier.methodModifiers();
        }
        return "{\"name\":"
                + Reports.quote(name)
                + ",\"parameters\":"
                + parameters
                + ",\"types\":"
                + Reports.list(types)
                + ",\"modifiers\":"
                + words(Modifier.toString(modifiers))
                + ",\"is_inherited\":"
                + (member.getDeclaringClass() != heir)
                + "}";
    }

    private static List<String> typeAndParents(Type declared, Class<?> erased) {
        List<String> names = new ArrayList<>(List.of(Reports.quote(declared.getTypeName())));
        for (Class<?> parent : lineage(erased)) {
            names.add(Reports.quote(parent.getTypeName()));
        }
        return names;
    }

    private static Set<Class<?>> lineage(Class<?> type) {
        Set<Class<?>> found = new LinkedHashSet<>(List.of(type));
        if (type.getSuperclass() != null) {
            found.addAll(lineage(type.getSuperclass()));
        }
        for (Class<?> parent : type.getInterfaces()) {
            found.addAll(lineage(parent));
        }
        return found;
    }

    private static String words(String text) {
        return text.isBlank() ? "[]" : "[\"" + text.strip().replace(" ", "\",\"") + "\"]";
    }
}
