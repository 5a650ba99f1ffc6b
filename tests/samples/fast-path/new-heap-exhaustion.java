// This fits no JVM under the limit.
class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(new byte[100 << 20].length);
    }
}
