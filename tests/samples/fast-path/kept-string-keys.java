// Keys with hashes of their own come back in the same order anywhere.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;

class Main {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> lengths = new HashMap<>();
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> lengths.put(line, line.length()));
        System.out.println(lengths);
    }
}
