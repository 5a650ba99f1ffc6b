import java.util.List;
import java.util.Scanner;

public class AsciiShop {
    public static void main(String[] args) {
        List<String> rows = new Scanner(System.in).tokens().toList();
        int NAME = rows.get(0).length();
        if (rows.stream().anyMatch(row -> row.length() != NAME)) {
            System.out.println("INPUT MISMATCH");
            return;
        }
        System.out.println(NAME + " " + rows.size());
    }
}
