package dev.tributary.expression;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Values;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel's view of one row. One cursor serves a whole batch, so nothing is allocated for a row. */
final class Cursor {
    /** The longest text that a function may make. */
    static final int LONGEST_TEXT = 16 << 20;

    final VectorBuilder out;
    int row;

    private final Type type;
    private final List<Term> terms;
    private final Vector[] arguments;
    private final long largest;
    private byte[] text = new byte[256];
    private int used;
    private boolean givesParts;
    private final WideNumber[] wides = {new WideNumber(), new WideNumber()};

    Cursor(Type type, List<Term> terms, Vector[] arguments, int rows) {
        this.type = type;
        this.terms = terms;
        this.arguments = arguments;
        out = new VectorBuilder(rows);
        largest = Unscaled.largest(type);
    }

    int count() {
        return arguments.length;
    }

    Vector argument(int index) {
        return arguments[index];
    }

    boolean isNull(int argument) {
        return arguments[argument].isNull(row);
    }

    /** The long that the vector holds: an integer, a Boolean, days or ticks. */
    long held(int argument) {
        return arguments[argument].getLong(row);
    }

    /** An integer that counts something. */
    int atLeast(int least, int argument, String what) throws BadValue {
        if (held(argument) < least) {
            throw Kernel.invalid("needs " + what + " of at least " + least);
        }
        return (int) Math.min(held(argument), Integer.MAX_VALUE);
    }

    double real(int argument) {
        return arguments[argument].getDouble(row);
    }

    /** As {@link Unscaled#of}. */
    long unscaled(int argument) {
        return Unscaled.of(terms.get(argument).type, arguments[argument], row);
    }

    /** The first or the second argument, to be changed at will. */
    WideNumber wide(int argument) {
        return wides[argument].set(arguments[argument], row);
    }

    BigDecimal decimal(int argument) {
        return Values.getDecimal(terms.get(argument).type, arguments[argument], row);
    }

    Object value(int argument) {
        return requireNonNull(Values.get(terms.get(argument).type, arguments[argument], row));
    }

    String string(int argument) {
        return arguments[argument].getString(row);
    }

    /** As a file would have it. */
    String written(int argument) {
        return TextFormatter.of(terms.get(argument).type).toString(arguments[argument], row);
    }

    byte[] bytes(int argument) {
        return arguments[argument].bytes();
    }

    int start(int argument) {
        return arguments[argument].start(row);
    }

    int length(int argument) {
        return arguments[argument].length(row);
    }

    int end(int argument) {
        return start(argument) + length(argument);
    }

    void give(long held) {
        out.appendLong(held);
    }

    void give(boolean truth) {
        out.appendLong(truth ? 1 : 0);
    }

    /** Gives an exact number if it is in the type's range. */
    boolean tryGive(long unscaled) {
        return Unscaled.tryAppend(type, largest, unscaled, out);
    }

    boolean tryGive(WideNumber unscaled) {
        return unscaled.tryAppend(type, out);
    }

    void giveValue(@Nullable Object value) throws BadValue {
        Values.append(type, value, out);
    }

    /** An infinity is an overflow, unless an argument was one. */
    void giveReal(double value) throws BadValue {
        boolean fromFinite = Double.isInfinite(value);
        for (int argument = 0; fromFinite && argument < arguments.length; argument++) {
            fromFinite = !terms.get(argument).type.equals(Type.FLOAT64) || Double.isFinite(real(argument));
        }
        if (fromFinite) {
            throw new BadValue(ErrorCode.OVERFLOW, "is beyond the range of a float64");
        }
        out.appendDouble(value);
    }

    /** Gives a part of the first argument, where it lies. A kernel that does so gives nothing else but NULL. */
    void givePart(int from, int to) {
        givesParts = true;
        out.appendLong(Vector.span(from, to - from));
    }

    Vector results() {
        return givesParts ? out.buildSpansIn(bytes(0)) : out.build();
    }

    /** Text in an array that {@link #add} takes. */
    static byte[] padded(byte[] text) {
        return Arrays.copyOf(text, text.length + Words.PADDING);
    }

    /** Adds to the text that {@link #giveText} gives. The array is padded as a vector's is. */
    void add(byte[] bytes, int from, int to) throws BadValue {
        Words.copy(bytes, from, room(to - from), used, to - from);
        used += to - from;
    }

    void add(int argument) throws BadValue {
        add(bytes(argument), start(argument), end(argument));
    }

    void addTimes(int argument, int times) throws BadValue {
        byte[] room = room((long) times * length(argument));
        if (length(argument) == 1 && times > 0) {
            Arrays.fill(room, used, used + times, bytes(argument)[start(argument)]);
            used += times;
            return;
        }
        for (int added = 0; added < times && length(argument) > 0; added++) {
            add(argument);
        }
    }

    void giveText() {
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
