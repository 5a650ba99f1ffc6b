// The launcher reports this failure in its own way.
class Main {
    static int number = Integer.parseInt("static");

    public static void main(String[] args) throws Exception {
        System.out.println(number);
    }
}
