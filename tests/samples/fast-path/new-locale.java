// A changed locale lasts for one case.
import java.util.Locale;

class Main {
    public static void main(String[] args) throws Exception {
        System.out.printf("%.1f%n", 1.5);
        Locale.setDefault(Locale.GERMANY);
        System.out.printf("%.1f%n", 1.5);
    }
}
