package dev.tributary.bench.run;

import java.util.Locale;
import java.util.StringJoiner;

/** What was measured of a workload at one size. */
public record Result(Costs cli, Costs baseline, Costs maven, Costs peer) {
    Result() {
        this(new Costs(), new Costs(), new Costs(), new Costs());
    }

    String describeLastRound() {
        StringJoiner text = new StringJoiner(", ");
        describe("CLI", cli, text);
        describe("peer", peer, text);
        describe("baseline", baseline, text);
        describe("Maven", maven, text);
        return text.toString();
    }

    private static void describe(String side, Costs costs, StringJoiner text) {
        costs.seconds().last().ifPresent(seconds -> text.add(String.format(Locale.ROOT, "%s %.2f s", side, seconds)));
    }
}
