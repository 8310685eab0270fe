package dev.tributary.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SeriesTest {
    @Test
    void findsMedian() {
        assertThat(series(9, 1, 2).median()).hasValue(2);
        assertThat(series(9, 1, 2, 4).median()).hasValue(3);
    }

    @Test
    void takesRatiosWithinRounds() {
        assertThat(series(1, 3, 8).dividedBy(series(1, 12, 4)).median()).hasValue(1);
        assertThat(series(1, 2).dividedBy(series()).median()).isEmpty();
    }

    private static Series series(double... values) {
        Series series = new Series();
        Arrays.stream(values).forEach(series::add);
        return series;
    }
}
