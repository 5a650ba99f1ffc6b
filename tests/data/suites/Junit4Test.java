import static org.hamcrest.CoreMatchers.is;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** A sample suite for the bundled AsciiImage. */
@RunWith(Enclosed.class)
public class Junit4Test {
    public abstract static class Fixture {
        AsciiImage image;

        @Before
        public void start() {
            image = new AsciiImage(new String[] {"ab.", "c.."});
        }

        void assertRows(String... expected) {
            assertArrayEquals(expected, image.rows());
        }
    }

    public static class Plain extends Fixture {
        @Test public void width() { assertEquals("the width", 3, image.getWidth()); }

        @Test public void height() { assertThat(image.getHeight(), is(2)); }

        @Test public void keepsItsLines() { assertRows("ab.", "c.."); }

        @Test public void startsEmpty() { assertEquals("..", new AsciiImage(2, 1).rows()[0]); }

        @Test(expected = IllegalArgumentException.class) public void uneven() { new AsciiImage(new String[] {"a", "bc"}); }

        @Test public void pixel() { assertEquals('b', image.getPixel(1, 0)); }

        @Test(expected = Throwable.class) public void outside() { image.getPixel(3, 0); }

        @Test public void sets() { image.setPixel(2, 1, '#'); assertEquals('#', image.getPixel(2, 1)); }

        @Test public void setsOnlyOne() { image.setPixel(0, 0, '#'); assertRows("#b.", "c.."); }

        @Test public void flips() { image.flip(); assertRows("c..", "ab."); }

        @Test(timeout = 60_000) public void flipsBack() { image.flip(); image.flip(); assertEquals('a', image.getPixel(0, 0)); }

        @Test public void transposes() { image.transpose(); assertRows("ac", "b.", ".."); }

        @Test public void turnsItsSize() { image.transpose(); assertEquals(2, image.getWidth()); assertEquals(3, image.getHeight()); }

        @Test public void fills() { image.fill(2, 0, 'o'); assertRows("abo", "coo"); }

        @Test public void fillsWithItsOwn() { image.fill(2, 0, '.'); assertEquals('.', image.getPixel(1, 1)); }

        @Test public void undoesNothing() { assertFalse(image.undo()); }

        @Test public void undoesAFlip() { image.flip(); assertTrue(image.undo()); }

        @Test public void undoesAFill() { image.fill(2, 0, 'o'); image.undo(); assertRows("ab.", "c.."); }

        @Test public void undoesAPixel() { image.setPixel(0, 0, '#'); image.undo(); assertEquals('a', image.getPixel(0, 0)); }

        @Ignore("not this year")
        @Test public void later() { fail("switched off"); }
    }

    @RunWith(Parameterized.class)
    public static class Sizes {
        @Parameterized.Parameter
        public int size;

        @Parameterized.Parameters
        public static Object[] all() {
            return new Object[] {1, 5};
        }

        @Test public void sizes() { assertEquals(size, new AsciiImage(size, 1).getWidth()); }
    }
}
