package testat.junit;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.Duration;
import java.util.stream.Stream;

/** Uses what courses' tests use, so that the JVM can store those classes in an archive. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class Rehearsal5 {
    @BeforeAll
    @AfterAll
    static void aroundAll() {}

    @BeforeEach
    @AfterEach
    void aroundEach() {}

    /** It fails if the exercise has no use for AssertJ. */
    @Test
    void usesAssertj() throws ClassNotFoundException {
        Class.forName("testat.junit.RehearsalOfAssertj");
    }

    @Test
    @Order(1)
    @Timeout(10)
    @DisplayName("passes")
    void passes() {
        assertAll(() -> assertTrue(true), () -> assertFalse(false), () -> assertNotNull(""));
        assertArrayEquals(new int[] {1}, new int[] {1});
        assertThrows(NumberFormatException.class, () -> Integer.parseInt(""));
        assertTimeoutPreemptively(Duration.ofSeconds(10), () -> assertEquals(1.0, 1.0, 0.1));
    }

    @RepeatedTest(1)
    void fails() {
        assertEquals("a", "b", "as planned");
    }

    @ParameterizedTest
    @ValueSource(ints = 1)
    void takesNumbers(int number) {
        assertEquals(1, number);
    }

    @ParameterizedTest
    @CsvSource("1, a")
    @MethodSource("rows")
    void takesRows(int number, String text) {
        assertEquals(number, text.length());
    }

    static Stream<Arguments> rows() {
        return Stream.of(Arguments.of(1, "a"));
    }

    @Nested
    final class Inner {
        @TestFactory
        Stream<DynamicTest> makesTests() {
            return Stream.of(DynamicTest.dynamicTest("made", () -> assertTrue(true)));
        }
    }
}
