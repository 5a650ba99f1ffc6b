// Endless recursion.
class Main {
    public static void main(String[] args) throws Exception {
        main(args);
    }
}
