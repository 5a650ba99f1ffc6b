// Every source of chance follows from the seed.
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

class Main {
    public static void main(String[] args) throws Exception {
        List<Integer> numbers = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
        Collections.shuffle(numbers);
        System.out.println(numbers + " " + Math.random() + " " + new Random().nextInt() + " " + UUID.randomUUID());
        System.out.println(ThreadLocalRandom.current().nextInt(1, 1000) + " " + new SecureRandom().nextInt(1000));
    }
}
