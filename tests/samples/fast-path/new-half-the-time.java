// In the first case this takes more than half of the time limit, and less than all.
class Main {
    public static void main(String[] args) throws Exception {
        long end = System.nanoTime() + (args.length == 0 ? 0 : 3_300_000_000L);
        while (System.nanoTime() < end) {
            Thread.sleep(10);
        }
        System.out.println("done");
    }
}
