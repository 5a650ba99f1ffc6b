// Sample: terminal colours, an endless loop with two breaks, System.exit, no arrays at all.
public class Mm {
    static final String GREEN = "\u001B[32m", YELLOW = "\u001B[33m", RESET = "\u001B[0m";

    public static void main(String[] args) {
        char a = Zufall.zufallszeichen('H');
        char b = Zufall.zufallszeichen('G');
        char c = Zufall.zufallszeichen('F');
        char d = Zufall.zufallszeichen('E');
        // make room, from the back to the front
        if (d >= c) d++;
        if (c >= b) c++;
        if (d >= b) d++;
        if (b >= a) b++;
        if (c >= a) c++;
        if (d >= a) d++;

        int count = 0;
        do {
            if (count == 12) {
                IO.println("You lost :( I was thinking of " + a + " " + b + " " + c + " " + d);
                break;
            }
            IO.println("----- Round " + (count + 1) + " -----");
            String in = IO.readLine();
            if (IO.length(in) != 4) {
                IO.println("4 letters please, like BEAD or CAFE");
                continue;
            }
            count++;
            char w = IO.charAt(in, 0), x = IO.charAt(in, 1), y = IO.charAt(in, 2), z = IO.charAt(in, 3);
            int hit = 0, near = 0;
            if (w == a) hit++; else if (w == b || w == c || w == d) near++;
            if (x == b) hit++; else if (x == a || x == c || x == d) near++;
            if (y == c) hit++; else if (y == a || y == b || y == d) near++;
            if (z == d) hit++; else if (z == a || z == b || z == c) near++;
            if (hit == 4) {
                IO.println(GREEN + "You won :) That took " + count + (count == 1 ? " guess" : " guesses") + RESET);
                break;
            }
            IO.println(GREEN + hit + " correct" + RESET + ", " + YELLOW + near + " elsewhere in the word" + RESET);
        } while (true);
        System.exit(0);
    }
}
