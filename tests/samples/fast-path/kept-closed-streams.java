// Closed streams stay closed for the rest of the case, and no longer.
class Main {
    public static void main(String[] args) throws Exception {
        System.out.print("open");
        System.out.close();
        System.out.print("closed");
        System.err.println(System.out.checkError());
        System.in.close();
        System.in.read();
    }
}
