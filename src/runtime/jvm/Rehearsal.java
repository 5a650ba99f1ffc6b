import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Does what first programs do, so that the JDK classes they need end up in the shared archives. */
public final class Rehearsal {
    private enum Size {
        SMALL,
        LARGE
    }

    private record Line(String text, Size size) {}

    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        System.out.printf("%d %.1f %5s%n", in.nextInt(), in.nextDouble(), in.next());
        List<Line> lines = new ArrayList<>();
        while (in.hasNextLine()) {
            String text = in.nextLine().trim().toUpperCase();
            lines.add(new Line(text, text.matches("[A-H]{4}") ? Size.SMALL : Size.LARGE));
        }
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(System.in))) {
            System.out.println(reader.readLine() + reader.lines().map(String::length).toList());
        }
        Collections.shuffle(lines);
        lines.sort(Comparator.comparing(Line::text));
        Map<String, Integer> counts = new TreeMap<>();
        for (Line line : new LinkedList<>(new ArrayDeque<>(lines))) {
            counts.merge(
                    line.text(),
                    switch (line.size()) {
                        case SMALL -> new Random().nextInt(8);
                        case LARGE -> (int) (Math.random() * 8);
                    },
                    Integer::sum);
        }
        System.out.println(counts + " " + new HashSet<>(Arrays.asList("a b".split("\\s+"))) + 1.5);
        System.out.println(
                IntStream.range(0, 3)
                        .filter(i -> i > 0)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining()));
        System.out.println(new Scanner("a b").tokens().toList().stream().anyMatch(String::isEmpty));
        throw new NoSuchElementException();
    }
}
