package dev.tributary.excel.cells;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;

/** Formats values of one type that are not in a vector. For one thread. */
public final class LongFormatter {
    private final long[] held = new long[1];
    private final Vector one = new Vector(1, held, null);
    private final TextFormatter formatter;

    public LongFormatter(Type type) {
        formatter = TextFormatter.of(type);
    }

    /** Takes the value as a vector would hold it, and returns the end of its text. */
    public int write(long value, byte[] out, int at) {
        held[0] = value;
        return formatter.write(one, 0, out, at);
    }
}
