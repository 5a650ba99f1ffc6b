package testat.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Uses what courses' tests use of AssertJ, as soon as one of the other rehearsals loads it. */
final class RehearsalOfAssertj {
    static {
        assertThat(1).isEqualTo(1);
        assertThat(true).isTrue();
        assertThat("a").isNotEmpty();
        assertThat(new String[] {"a"}).containsExactly("a");
        assertThat(List.of("a")).containsExactly("a");
    }

    private RehearsalOfAssertj() {}
}
