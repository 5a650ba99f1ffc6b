// The operating system decides what this code becomes.
class Main {
    public static void main(String[] args) throws Exception {
        System.exit(-1);
    }
}
