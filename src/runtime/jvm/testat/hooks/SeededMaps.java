package testat.hooks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Stands in for Map.of and its kin. The JDK orders those maps by the clock, and this by the seed. */
public final class SeededMaps {
    /** Like the JDK's own, it refuses to look for null. */
    private static final class Entries<K, V> extends LinkedHashMap<K, V> {
        private static final long serialVersionUID = 1;

        @Override
        public V get(Object key) {
            return super.get(Objects.requireNonNull(key));
        }

        @Override
        public V getOrDefault(Object key, V otherwise) {
            return super.getOrDefault(Objects.requireNonNull(key), otherwise);
        }

        @Override
        public boolean containsKey(Object key) {
            return super.containsKey(Objects.requireNonNull(key));
        }
    }

    private SeededMaps() {}

    public static <K, V> Map<K, V> of() {
        return paired();
    }

    public static <K, V> Map<K, V> of(K k1, V v1) {
        return paired(k1, v1);
    }

    public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2) {
        return paired(k1, v1, k2, v2);
    }

    public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3) {
        return paired(k1, v1, k2, v2, k3, v3);
    }

    public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4) {
        return paired(k1, v1, k2, v2, k3, v3, k4, v4);
    }

    public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5) {
        return paired(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5);
    }

    public static <K, V> Map<K, V> of(
            K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6) {
        return paired(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6);
    }

    public static <K, V> Map<K, V> of(
            K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7) {
        return paired(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7);
    }

    public static <K, V> Map<K, V> of(
            K k1,
            V v1,
            K k2,
            V v2,
            K k3,
            V v3,
            K k4,
            V v4,
            K k5,
            V v5,
            K k6,
            V v6,
            K k7,
            V v7,
            K k8,
            V v8) {
        return paired(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8);
    }

    public static <K, V> Map<K, V> of(
            K k1,
            V v1,
            K k2,
            V v2,
            K k3,
            V v3,
            K k4,
            V v4,
            K k5,
            V v5,
            K k6,
            V v6,
            K k7,
            V v7,
            K k8,
            V v8,
            K k9,
            V v9) {
        return paired(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9);
    }

    public static <K, V> Map<K, V> of(
            K k1,
            V v1,
            K k2,
            V v2,
            K k3,
            V v3,
            K k4,
            V v4,
            K k5,
            V v5,
            K k6,
            V v6,
            K k7,
            V v7,
            K k8,
            V v8,
            K k9,
            V v9,
            K k10,
            V v10) {
        return paired(
                k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9, k10, v10);
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <K, V> Map<K, V> ofEntries(Map.Entry<? extends K, ? extends V>... entries) {
        return shuffled(List.of(entries));
    }

    public static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> map) {
        return shuffled(map.entrySet());
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(
            Function<T, K> key, Function<T, V> value) {
        return toUnmodifiableMap(
                key,
                value,
                (one, other) -> {
                    throw new IllegalStateException(
                            "Duplicate key (attempted merging values "
                                    + one
                                    + " and "
                                    + other
                                    + ")");
                });
    }

    public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(
            Function<T, K> key, Function<T, V> value, BinaryOperator<V> merge) {
        return Collectors.collectingAndThen(
                Collectors.toMap(key, value, merge, LinkedHashMap::new), SeededMaps::copyOf);
    }

    @SuppressWarnings("unchecked")
    private static <K, V> Map<K, V> paired(Object... keysAndValues) {
        List<Map.Entry<K, V>> entries = new ArrayList<>();
        for (int at = 0; at < keysAndValues.length; at += 2) {
            entries.add(Map.entry((K) keysAndValues[at], (V) keysAndValues[at + 1]));
        }
        return shuffled(entries);
    }

    private static <K, V> Map<K, V> shuffled(
            Collection<? extends Map.Entry<? extends K, ? extends V>> given) {
        List<Map.Entry<? extends K, ? extends V>> order = new ArrayList<>(given);
        Collections.shuffle(order, Hooks.orderOfLiterals());
        Map<K, V> entries = new Entries<>();
        for (Map.Entry<? extends K, ? extends V> entry : order) {
            if (entries.put(
                            Objects.requireNonNull(entry.getKey()),
                            Objects.requireNonNull(entry.getValue()))
                    != null) {
                throw new IllegalArgumentException("duplicate key: " + entry.getKey());
            }
        }
        return Collections.unmodifiableMap(entries);
    }
}
