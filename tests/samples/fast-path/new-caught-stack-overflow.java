// This is deep enough to overflow a kept JVM, and not a new one.
class Main {
    static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }

    public static void main(String[] args) throws Exception {
        try {
            System.out.println(depth(60_000));
        } catch (StackOverflowError overflow) {
            System.out.println("overflow");
        }
    }
}
