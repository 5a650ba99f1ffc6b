// An array prints as its identity hash.
class Main {
    public static void main(String[] args) throws Exception {
        System.out.println("secret: " + new char[4]);
    }
}
