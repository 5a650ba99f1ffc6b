// System.out holds single bytes back until a line ends, and loses them at exit.
class Main {
    public static void main(String[] args) throws Exception {
        System.out.println("flushed");
        System.out.write('x');
    }
}
