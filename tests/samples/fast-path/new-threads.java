// The JVM waits for a thread that outlives main.
class Main {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        new Thread(() -> {
            while (main.isAlive()) {
                Thread.onSpinWait();
            }
            System.out.println("after " + main.getName());
        }).start();
    }
}
