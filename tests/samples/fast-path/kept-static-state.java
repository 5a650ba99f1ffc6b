// Static fields, initialisers and enum constants start afresh in each case.
import java.util.Arrays;

class Main {
    enum Counter {
        ONLY;

        int count;
    }

    static int runs;

    static {
        System.out.println("loaded");
    }

    public static void main(String[] args) throws Exception {
        Counter.ONLY.count++;
        System.out.println(++runs + " " + Counter.ONLY.count + " " + Arrays.toString(args));
    }
}
