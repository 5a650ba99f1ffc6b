// A trace that the program prints by itself has no frames of the harness either.
class Main {
    public static void main(String[] args) throws Exception {
        new Exception("printed").printStackTrace(System.out);
    }
}
