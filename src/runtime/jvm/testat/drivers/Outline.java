package testat.drivers;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        Map<Object, String> bindings = new HashMap<>();
        bind(type, bindings);
        for (Class<?> owner : Types.lineage(type)) {
            if (owner == Object.class) {
                continue;
            }
            String relation =
                    (owner.isInterface() && !type.isInterface() ? "implements " : "extends ")
                            + bindings.get(owner);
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
                    own.add(describe(member, type, bindings));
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

    private static String describe(Member member, Class<?> heir, Map<Object, String> bindings) {
        String name = heir.getSimpleName();
        List<String> types = new ArrayList<>();
        if (member instanceof Method method) {
            name = method.getName();
            types =
                    typeAndParents(
                            nameOf(method.getGenericReturnType(), bindings),
                            method.getReturnType());
        } else if (member instanceof Field field) {
            name = field.getName();
            types = typeAndParents(nameOf(field.getGenericType(), bindings), field.getType());
        }
        String parameters = "null";
        String exceptions = "[]";
        int modifiers = member.getModifiers() & Modifier.fieldModifiers();
        if (member instanceof Executable executable) {
            List<String> listed = new ArrayList<>();
            for (Type parameter : writtenParameters(executable)) {
                listed.add(Reports.quote(nameOf(parameter, bindings)));
            }
            exceptions = exceptions(executable);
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
                + ",\"throws\":"
                + exceptions
                + ",\"is_inherited\":"
                + (member.getDeclaringClass() != heir)
                + "}";
    }

    private static List<String> typeAndParents(String declared, Class<?> erased) {
        List<String> names = new ArrayList<>(List.of(Reports.quote(declared)));
        for (Class<?> parent : Types.lineage(erased)) {
            names.add(Reports.quote(parent.getTypeName()));
        }
        return names;
    }

    /** The compiler gives the constructors of an inner class and of an enum parameters that nobody wrote. */
    private static List<Type> writtenParameters(Executable executable) {
        List<Type> all = List.of(executable.getGenericParameterTypes());
        Class<?> owner = executable.getDeclaringClass();
        // Where a generic type occurs, reflection has left them out already.
        if (executable instanceof Method || all.size() < executable.getParameterCount()) {
            return all;
        }
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        return all.subList(owner.isEnum() ? 2 : isInner ? 1 : 0, all.size());
    }

    private static String exceptions(Executable executable) {
        List<String> declared = new ArrayList<>();
        for (Class<?> exception : executable.getExceptionTypes()) {
            List<String> names = new ArrayList<>();
            for (Class<?> parent : Types.lineage(exception)) {
                names.add(Reports.quote(parent.getSimpleName()));
            }
            declared.add(Reports.list(names));
        }
        return Reports.list(declared);
    }

    /** Notes what {@code parent} and the classes above it get for their type variables. */
    private static void bind(Type parent, Map<Object, String> bindings) {
        String written = nameOf(parent, bindings);
        Class<?> raw =
                (Class<?>)
                        (parent instanceof ParameterizedType generic
                                ? generic.getRawType()
                                : parent);
        if (parent instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            for (int index = 0; index < arguments.length; index++) {
                bindings.putIfAbsent(
                        raw.getTypeParameters()[index], nameOf(arguments[index], bindings));
            }
        }
        bindings.putIfAbsent(raw, written);
        if (raw.getGenericSuperclass() != null) {
            bind(raw.getGenericSuperclass(), bindings);
        }
        for (Type above : raw.getGenericInterfaces()) {
            bind(above, bindings);
        }
    }

    private static String nameOf(Type type, Map<Object, String> bindings) {
        if (type instanceof TypeVariable<?>) {
            return bindings.getOrDefault(type, type.getTypeName());
        }
        if (type instanceof ParameterizedType generic
                && generic.getActualTypeArguments().length > 0) {
            List<String> arguments = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) {
                arguments.add(nameOf(argument, bindings));
            }
            return generic.getRawType().getTypeName() + "<" + String.join(", ", arguments) + ">";
        }
        return type.getTypeName();
    }

    private static String words(String text) {
        return text.isBlank() ? "[]" : "[\"" + text.strip().replace(" ", "\",\"") + "\"]";
    }
}
