import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** Breaks every code in at most five guesses, with Knuth's minimax strategy. */
public class Solver {
    static final int LENGTH = 4;
    static final int DIGITS = 6;

    /** An answer is kept as one number: ten times black, plus white. */
    static final int WIN = 10 * LENGTH;

    static final List<int[]> ALL_CODES = allCodes();

    /** A point in the game. It keeps its guess and what follows, so later games cost no search. */
    static class Position {
        final List<int[]> candidates;
        final int[] guess;
        final Map<Integer, Position> next = new HashMap<>();

        Position(List<int[]> candidates) {
            this.candidates = candidates;
            this.guess = bestGuess(candidates);
        }

        Position after(int answer) {
            if (!next.containsKey(answer)) {
                List<int[]> remaining = new ArrayList<>();
                for (int[] code : candidates) {
                    if (answer(code, guess) == answer) {
                        remaining.add(code);
                    }
                }
                next.put(answer, new Position(remaining));
            }
            return next.get(answer);
        }
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Position start = new Position(ALL_CODES);
        Position position = start;
        print(position.guess);
        while (input.hasNextInt()) {
            int answer = 10 * input.nextInt() + input.nextInt();
            position = answer == WIN ? start : position.after(answer);
            print(position.guess);
        }
    }

    /** The codes from 1111 to 6666, in rising order. */
    static List<int[]> allCodes() {
        List<int[]> codes = new ArrayList<>();
        for (int number = 0; number < Math.pow(DIGITS, LENGTH); number++) {
            int[] code = new int[LENGTH];
            int rest = number;
            for (int place = LENGTH - 1; place >= 0; place--) {
                code[place] = rest % DIGITS + 1;
                rest /= DIGITS;
            }
            codes.add(code);
        }
        return codes;
    }

    /** The guess whose worst answer leaves the fewest candidates. At the start that is 1122. */
    static int[] bestGuess(List<int[]> candidates) {
        // The first of equally good guesses wins, so those that can be the code go first.
        List<int[]> guesses = new ArrayList<>(candidates);
        guesses.addAll(ALL_CODES);
        int[] best = null;
        int fewest = Integer.MAX_VALUE;
        for (int[] guess : guesses) {
            int left = worstCase(candidates, guess);
            if (left < fewest) {
                best = guess;
                fewest = left;
            }
        }
        return best;
    }

    static int worstCase(List<int[]> candidates, int[] guess) {
        int[] codesPerAnswer = new int[WIN + 1];
        int worst = 0;
        for (int[] code : candidates) {
            int answer = answer(code, guess);
            codesPerAnswer[answer]++;
            worst = Math.max(worst, codesPerAnswer[answer]);
        }
        return worst;
    }

    static int answer(int[] code, int[] guess) {
        int[] unpaired = new int[DIGITS + 1];
        for (int digit : code) {
            unpaired[digit]++;
        }
        int black = 0;
        int shared = 0;
        for (int place = 0; place < LENGTH; place++) {
            if (guess[place] == code[place]) {
                black++;
            }
            if (unpaired[guess[place]] > 0) {
                unpaired[guess[place]]--;
                shared++;
            }
        }
        return 10 * black + (shared - black);
    }

    static void print(int[] guess) {
        StringBuilder line = new StringBuilder();
        for (int digit : guess) {
            line.append(digit);
        }
        System.out.println(line);
    }
}
