package testat.drivers;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes the type of what a call has returned. The other end is model/value.rs. */
final class Types {
    /** An exercise asks for the second of each pair, whichever class a solution has chosen. */
    private static final Object[][] FAMILIES = {
        {Boolean.class, "boolean"},
        {Character.class, "char"},
        {Byte.class, "byte"},
        {Short.class, "short"},
        {Integer.class, "int"},
        {Long.class, "long"},
        {Float.class, "float"},
        {Double.class, "double"},
        {List.class, "List"},
        {Set.class, "Set"},
        {Map.class, "Map"},
        {Collection.class, "Collection"},
    };

    private Types() {}

    static String describe(Object value, int depthLeft) {
        if (value == null) {
            return "{\"name\":\"null\"}";
        }
        List<Object> keys = new ArrayList<>();
        List<Object> items = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            keys.addAll(map.keySet());
            items.addAll(map.values());
        } else if (value instanceof Collection<?> collection) {
            items.addAll(collection);
        } else if (value instanceof Object[]) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(Array.get(value, index));
            }
        }
        List<String> classes = new ArrayList<>();
        for (Class<?> type : lineage(value.getClass())) {
            classes.add(Reports.quote(type.getSimpleName()));
        }
        return "{\"name\":"
                + Reports.quote(family(value))
                + ",\"also\":"
                + Reports.list(classes)
                + ",\"keys\":"
                + describeAll(keys, depthLeft)
                + ",\"items\":"
                + describeAll(items, depthLeft)
                + "}";
    }

    /** A class, and then all that it extends or implements. */
    static Set<Class<?>> lineage(Class<?> type) {
        Set<Class<?>> found = new LinkedHashSet<>(List.of(type));
        if (type.getSuperclass() != null) {
            found.addAll(lineage(type.getSuperclass()));
        }
        for (Class<?> parent : type.getInterfaces()) {
            found.addAll(lineage(parent));
        }
        return found;
    }

    private static String family(Object value) {
        for (Object[] family : FAMILIES) {
            if (((Class<?>) family[0]).isInstance(value)) {
                return (String) family[1];
            }
        }
        return value.getClass().getSimpleName();
    }

    /** Each of their types once. */
    private static String describeAll(List<Object> values, int depthLeft) {
        Set<String> types = new LinkedHashSet<>();
        Set<Class<?>> plainClasses = new LinkedHashSet<>();
        for (Object value : depthLeft > 0 ? values : List.of()) {
            boolean isPlain = value instanceof Number || value instanceof String;
            if (!isPlain || plainClasses.add(value.getClass())) {
                types.add(describe(value, depthLeft - 1));
            }
        }
        return Reports.list(new ArrayList<>(types));
    }
}
