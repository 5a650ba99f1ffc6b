// A changed property lasts for one case.
class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(System.setProperty("seen", "yes"));
    }
}
