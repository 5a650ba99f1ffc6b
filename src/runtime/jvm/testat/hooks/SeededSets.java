package testat.hooks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Stands in for Set.of and its kin. The JDK orders those sets by the clock, and this by the seed. */
public final class SeededSets {
    /** Like the JDK's own, it refuses to look for null. */
    private static final class Elements<E> extends LinkedHashSet<E> {
        private static final long serialVersionUID = 1;

        @Override
        public boolean contains(Object element) {
            return super.contains(Objects.requireNonNull(element));
        }
    }

    private SeededSets() {}

    public static <E> Set<E> of() {
        return shuffled(List.of());
    }

    public static <E> Set<E> of(E e1) {
        return shuffled(Collections.singletonList(e1));
    }

    public static <E> Set<E> of(E e1, E e2) {
        return shuffled(List.of(e1, e2));
    }

    public static <E> Set<E> of(E e1, E e2, E e3) {
        return shuffled(List.of(e1, e2, e3));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4) {
        return shuffled(List.of(e1, e2, e3, e4));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5) {
        return shuffled(List.of(e1, e2, e3, e4, e5));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6) {
        return shuffled(List.of(e1, e2, e3, e4, e5, e6));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7) {
        return shuffled(List.of(e1, e2, e3, e4, e5, e6, e7));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8) {
        return shuffled(List.of(e1, e2, e3, e4, e5, e6, e7, e8));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9) {
        return shuffled(List.of(e1, e2, e3, e4, e5, e6, e7, e8, e9));
    }

    public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9, E e10) {
        return shuffled(List.of(e1, e2, e3, e4, e5, e6, e7, e8, e9, e10));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <E> Set<E> of(E... elements) {
        return shuffled(List.of(elements));
    }

    public static <E> Set<E> copyOf(Collection<? extends E> elements) {
        return shuffled(new LinkedHashSet<E>(elements));
    }

    public static <E> Collector<E, ?, Set<E>> toUnmodifiableSet() {
        return Collectors.collectingAndThen(Collectors.toList(), SeededSets::copyOf);
    }

    private static <E> Set<E> shuffled(Collection<E> given) {
        List<E> order = new ArrayList<>(given);
        Collections.shuffle(order, Hooks.orderOfLiterals());
        Set<E> elements = new Elements<>();
        for (E element : order) {
            if (!elements.add(Objects.requireNonNull(element))) {
                throw new IllegalArgumentException("duplicate element: " + element);
            }
        }
        return Collections.unmodifiableSet(elements);
    }
}
