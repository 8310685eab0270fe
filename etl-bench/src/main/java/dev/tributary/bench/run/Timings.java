package dev.tributary.bench.run;

import java.util.Locale;
import java.util.StringJoiner;

/** The seconds of each side, round by round. A side that did not run has none. */
public record Timings(Series cli, Series baseline, Series maven, Series peer) {
    Timings() {
        this(new Series(), new Series(), new Series(), new Series());
    }

    String describeLastRound() {
        StringJoiner text = new StringJoiner(", ");
        describe("CLI", cli, text);
        describe("peer", peer, text);
        describe("baseline", baseline, text);
        describe("Maven", maven, text);
        return text.toString();
    }

    private static void describe(String side, Series series, StringJoiner text) {
        series.last().ifPresent(seconds -> text.add(String.format(Locale.ROOT, "%s %.2f s", side, seconds)));
    }
}
