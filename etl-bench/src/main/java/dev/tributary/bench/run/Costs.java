package dev.tributary.bench.run;

/** What one side took, round by round. A side that did not run has nothing. */
public record Costs(Series seconds, Series megabytes) {
    Costs() {
        this(new Series(), new Series());
    }

    void add(Cost cost) {
        seconds.add(cost.seconds());
        if (cost.megabytes() > 0) {
            megabytes.add(cost.megabytes());
        }
    }
}
