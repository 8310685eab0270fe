package dev.tributary.bench;

/** What holds for every side of every workload. */
public final class Rules {
    public static final int THREADS = 2;

    private Rules() {}
}
