package dev.tributary.bench.run;

/** What was measured of a workload, and whether our output was compared with the peer's. */
public record Result(Timings timings, boolean verified) {}
