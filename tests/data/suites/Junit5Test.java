import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sample suite for the bundled AsciiImage. */
class Junit5Test {
    private AsciiImage image;

    @BeforeEach
    void start() {
        image = new AsciiImage(new String[] {"ab.", "c.."});
    }

    private void assertRows(String... expected) {
        assertArrayEquals(expected, image.rows());
    }

    @Test void width() { assertEquals(3, image.getWidth(), "the width"); }

    @Test void height() { assertEquals(2, image.getHeight()); }

    @Test void keepsItsLines() { assertRows("ab.", "c.."); }

    @Test void startsEmpty() { assertThat(new AsciiImage(2, 1).rows()).containsExactly(".."); }

    @Test void uneven() { assertThrows(IllegalArgumentException.class, () -> new AsciiImage(new String[] {"a", "bc"})); }

    @ParameterizedTest
    @CsvSource({"0, 0, a", "1, 0, b", "0, 1, c"})
    void pixel(int x, int y, char expected) { assertEquals(expected, image.getPixel(x, y)); }

    @Test void outside() { assertThrows(Throwable.class, () -> image.getPixel(3, 0)); }

    @Test void sets() { image.setPixel(2, 1, '#'); assertEquals('#', image.getPixel(2, 1)); }

    @Test void setsOnlyOne() { image.setPixel(0, 0, '#'); assertRows("#b.", "c.."); }

    @Test void flips() { image.flip(); assertRows("c..", "ab."); }

    @RepeatedTest(2) void flipsBack() { image.flip(); image.flip(); assertEquals('a', image.getPixel(0, 0)); }

    @Test void transposes() { image.transpose(); assertRows("ac", "b.", ".."); }

    @Test void turnsItsSize() { image.transpose(); assertAll(() -> assertEquals(2, image.getWidth()), () -> assertEquals(3, image.getHeight())); }

    @Test void fills() { image.fill(2, 0, 'o'); assertRows("abo", "coo"); }

    @Test void fillsWithItsOwn() { image.fill(2, 0, '.'); assertEquals('.', image.getPixel(1, 1)); }

    @TestFactory
    Stream<DynamicTest> sizes() { return Stream.of(1, 5).map(n -> DynamicTest.dynamicTest("size " + n, () -> assertEquals(n, new AsciiImage(n, 1).getWidth()))); }

    @Disabled("not this year")
    @Test void later() { fail("switched off"); }

    @Nested
    class Undoing {
        @Test void nothing() { assertFalse(image.undo()); }

        @Test void aFlip() { image.flip(); assertTrue(image.undo()); }

        @Test void aFill() { image.fill(2, 0, 'o'); image.undo(); assertRows("ab.", "c.."); }

        @Test void aPixel() { image.setPixel(0, 0, '#'); image.undo(); assertEquals('a', image.getPixel(0, 0)); }
    }
}
