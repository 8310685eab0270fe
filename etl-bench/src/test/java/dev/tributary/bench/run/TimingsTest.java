package dev.tributary.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimingsTest {
    @Test
    void findsMedian() {
        assertThat(Timings.median(9, 1, 2)).hasValue(2);
        assertThat(Timings.median(9, 1, 2, 4)).hasValue(3);
        assertThat(Timings.median()).isEmpty();
    }

    @Test
    void takesRatiosWithinRounds() {
        assertThat(Timings.ratios(new double[] {1, 3, 8}, new double[] {1, 12, 4}))
                .containsExactly(1, 0.25, 2);
        assertThat(Timings.ratios(new double[] {1, 2}, new double[0])).isEmpty();
    }
}
