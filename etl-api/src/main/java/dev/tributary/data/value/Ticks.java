package dev.tributary.data.value;

/** Times are counted in ticks of 100 ns, as in SQL Server. */
public final class Ticks {
    public static final int NANOS = 100;
    public static final int FRACTION_DIGITS = 7;
    public static final long PER_SECOND = 10_000_000;
    public static final long PER_DAY = 86_400 * PER_SECOND;

    private Ticks() {}
}
