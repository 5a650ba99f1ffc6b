// Loses: loss
// After the twelfth wrong guess it prints the bare secret, and nothing says that the game is lost.
public class Mind {
    static int count(String a, String b, boolean samePlace) {
        int n = 0;
        for (int i = 0; i < 16; i++) {
            if (a.charAt(i / 4) == b.charAt(i % 4) && (i / 4 == i % 4) == samePlace) n++;
        }
        return n;
    }

    public static void main(String[] args) {
        String pool = "HGFEDCBA", word = "";
        for (int size = 8; size > 4; size--) {
            String letter = "" + pool.charAt(Zufall.zufallszeichen((char) ('@' + size)) - 'A');
            pool = pool.replace(letter, "");
            word = letter + word;
        }
        int i = 0;
        do {
            IO.print("> ");
            String line = IO.readLine();
            if (line.length() != 4) {
                IO.println("invalid");
                continue;
            }
            i++;
            if (count(line, word, true) == 4) {
                IO.println("won in " + i + " guesses");
                break;
            }
            IO.println("right place " + count(line, word, true) + " / wrong place " + count(line, word, false));
            if (i == 12) IO.println(word);
        } while (i < 12);
    }
}
