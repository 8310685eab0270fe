package dev.tributary.expression.eval;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.Values;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel's view of one row. One cursor serves a whole batch, so nothing is allocated for a row. */
public final class RowCursor {
    /** The longest text that a function may make. */
    public static final int LONGEST_TEXT = 16 << 20;

    int row;

    private final VectorBuilder out;
    private final Type type;
    private final List<Expression> operands;
    private final Vector[] arguments;
    private final long largest;
    private byte[] text = new byte[256];
    private int used;
    private boolean appendsSlices;
    private final WideNumber[] wides = {new WideNumber(), new WideNumber()};

    RowCursor(Type type, List<Expression> operands, Vector[] arguments, int rows) {
        this.type = type;
        this.operands = operands;
        this.arguments = arguments;
        out = new VectorBuilder(rows);
        largest = Unscaled.largest(type);
    }

    public int count() {
        return arguments.length;
    }

    public Vector argument(int index) {
        return arguments[index];
    }

    public int index() {
        return row;
    }

    public VectorBuilder out() {
        return out;
    }

    public boolean isNull(int argument) {
        return arguments[argument].isNull(row);
    }

    /** The long that the vector holds: an integer, a Boolean, days or ticks. */
    public long getLong(int argument) {
        return arguments[argument].getLong(row);
    }

    /** An integer that counts something. */
    public int atLeast(int least, int argument, String what) throws BadValue {
        if (getLong(argument) < least) {
            throw Kernel.invalid("needs " + what + " of at least " + least);
        }
        return (int) Math.min(getLong(argument), Integer.MAX_VALUE);
    }

    public double getDouble(int argument) {
        return arguments[argument].getDouble(row);
    }

    /** As {@link Unscaled#of}. */
    public long unscaled(int argument) {
        return Unscaled.of(operands.get(argument).type(), arguments[argument], row);
    }

    /** The first or the second argument, to be changed at will. */
    public WideNumber wide(int argument) {
        return wides[argument].set(arguments[argument], row);
    }

    public BigDecimal decimal(int argument) {
        return Values.getDecimal(operands.get(argument).type(), arguments[argument], row);
    }

    @Nullable
    public Object value(int argument) {
        return Values.get(operands.get(argument).type(), arguments[argument], row);
    }

    public String string(int argument) {
        return arguments[argument].getString(row);
    }

    public byte[] bytes(int argument) {
        return arguments[argument].bytes();
    }

    public int start(int argument) {
        return arguments[argument].start(row);
    }

    public int length(int argument) {
        return arguments[argument].length(row);
    }

    public int end(int argument) {
        return start(argument) + length(argument);
    }

    public void append(long held) {
        out.appendLong(held);
    }

    public void append(boolean truth) {
        out.appendLong(truth ? 1 : 0);
    }

    /** Appends an exact number if it is in the type's range. */
    public boolean tryAppend(long unscaled) {
        if (unscaled > largest || unscaled < -largest) {
            return false;
        }
        if (type.isWideDecimal()) {
            out.append128(unscaled >> 63, unscaled);
        } else {
            out.appendLong(unscaled);
        }
        return true;
    }

    public boolean tryAppend(WideNumber unscaled) {
        return unscaled.tryAppend(type, out);
    }

    public void appendValue(@Nullable Object value) throws BadValue {
        Values.append(type, value, out);
    }

    /** An infinity is an overflow, unless an argument was one. */
    public void appendDouble(double value) throws BadValue {
        boolean fromFinite = Double.isInfinite(value);
        for (int argument = 0; fromFinite && argument < arguments.length; argument++) {
            fromFinite = !operands.get(argument).type().equals(Type.FLOAT64) || Double.isFinite(getDouble(argument));
        }
        if (fromFinite) {
            throw new BadValue(ErrorCode.OVERFLOW, "is beyond the range of a float64");
        }
        out.appendDouble(value);
    }

    /** Appends a part of the first argument, where it lies. A kernel that does so appends nothing else but NULL. */
    public void appendSlice(int from, int to) {
        appendsSlices = true;
        out.appendLong(Vector.span(from, to - from));
    }

    Vector results() {
        return appendsSlices ? out.buildSpansIn(bytes(0)) : out.build();
    }

    /** Adds to the text that {@link #appendText} ends. The array is padded as a vector's is. */
    public void write(byte[] bytes, int from, int to) throws BadValue {
        Words.copy(bytes, from, room(to - from), used, to - from);
        used += to - from;
    }

    public void write(int argument) throws BadValue {
        write(bytes(argument), start(argument), end(argument));
    }

    public void writeTimes(int argument, int times) throws BadValue {
        byte[] room = room((long) times * length(argument));
        if (length(argument) == 1 && times > 0) {
            Arrays.fill(room, used, used + times, bytes(argument)[start(argument)]);
            used += times;
            return;
        }
        for (int added = 0; added < times && length(argument) > 0; added++) {
            write(argument);
        }
    }

    public void appendText() {
        out.appendPadded(text, 0, used);
        used = 0;
    }

    /** The array of the text that is being made, with room for that much more. */
    private byte[] room(long length) throws BadValue {
        if (used + length > LONGEST_TEXT) {
            used = 0;
            throw new BadValue(ErrorCode.OVERFLOW, "makes more than 16 MB of text");
        }
        if (used + length > text.length - Words.PADDING) {
            text = Arrays.copyOf(text, (int) (2 * (used + length)) + Words.PADDING);
        }
        return text;
    }
}
