// This fits the limit of a new JVM, and not that of a kept one.
class Main {
    public static void main(String[] args) throws Exception {
        try {
            System.out.println(new byte[40 << 20].length);
        } catch (OutOfMemoryError exhausted) {
            System.out.println("exhausted");
        }
    }
}
