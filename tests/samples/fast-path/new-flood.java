// Prints far more than the limit.
class Main {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1_000_000; i++) {
            System.out.println("flood");
        }
    }
}
