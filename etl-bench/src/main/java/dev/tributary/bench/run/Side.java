package dev.tributary.bench.run;

/** What can be timed. */
public enum Side {
    CLI,
    MAVEN,
    PEER
}
