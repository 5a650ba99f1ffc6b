import java.util.Scanner;

class Player {
    private final Scanner in = new Scanner(System.in);

    String ask() {
        System.out.print("What is your guess? ");
        String line = in.nextLine();
        if (line.length() != 4) {
            System.out.println("'" + line + "' has " + line.length() + " characters, but I need 4.");
            return ask();
        }
        return line;
    }
}
