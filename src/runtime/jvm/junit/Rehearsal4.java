package testat.junit;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import org.junit.After;
import org.junit.Before;
import org.junit.Test;

/** Uses what courses' tests use, so that the JVM can store those classes in an archive. */
public final class Rehearsal4 {
    @Before
    @After
    public void aroundEach() {}

    /** It fails if the exercise has no use for AssertJ. */
    @Test
    public void usesAssertj() throws ClassNotFoundException {
        Class.forName("testat.junit.RehearsalOfAssertj");
    }

    @Test(timeout = 10_000)
    public void passes() {
        assertArrayEquals(new int[] {1}, new int[] {1});
    }

    @Test(expected = NumberFormatException.class)
    public void fails() {
        assertEquals("a", "b");
    }
}
