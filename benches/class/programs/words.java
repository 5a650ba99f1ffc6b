import java.util.*;

public class AsciiShop {
    public static void main(String[] args) {
        List<String> rows = new ArrayList<>();
        try (Scanner in = new Scanner(System.in)) {
            while (in.hasNext()) {
                rows.add(in.next());
            }
        }
        int NAME = rows.get(0).length();
        for (String row : rows) {
            if (row.length() != NAME) {
                System.out.println("INPUT MISMATCH");
                return;
            }
        }
        System.out.printf("%d %d%n", NAME, rows.size());
    }
}
