package dev.tributary.data.text;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Values;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.BadValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads text as one type. Space round anything but a string is dropped, and nothing but space is NULL. */
public final class TextParser {
    /** A loop that is called often is compiled sooner than one that runs long, and only once. */
    private static final int ROWS_IN_A_CALL = 64;

    private final Type type;
    private final Syntax syntax;
    private final Scanner scanner;

    /** Safe for any thread. Throws a {@link dev.tributary.diagnostic.Mistake} if the format does not suit the type. */
    public TextParser(Type type, TextStyle style) {
        this.type = type;
        Syntax plain = Syntax.of(type, style);
        syntax = new Respelling(type, style.format() != null, plain);
        scanner = Scanner.of(type, style, plain);
    }

    /** Converts a column. A value that does not fit becomes NULL, and a fault with {@code column} in it. */
    public Vector parse(Vector text, int column, List<RowFault> faults) {
        return parse(text, column, faults, () -> {});
    }

    /** The same, calling {@code respelled} unless {@link TextFormatter} would write each value just as it stands. */
    public Vector parse(Vector text, int column, List<RowFault> faults, Runnable respelled) {
        if (type.isText() && firstTooLong(text) < 0) {
            return text;
        }
        VectorBuilder out = new VectorBuilder(text.size());
        boolean isOurs = true;
        while (out.size() < text.size()) {
            Spelling spelling = scanner.appendRows(text, Math.min(text.size(), out.size() + ROWS_IN_A_CALL), out);
            isOurs &= spelling == Spelling.OURS;
            if (spelling == Spelling.UNKNOWN) {
                appendUnusual(text, out.size(), column, faults, out);
            }
        }
        if (!isOurs) {
            respelled.run();
        }
        return out.build();
    }

    /** Appends one value by the general path, or nothing if it does not fit. */
    public void append(String text, VectorBuilder out) throws BadValue {
        if (type.isText()) {
            Values.append(type, text, out);
            return;
        }
        String bare = Blanks.strip(text);
        Values.append(type, bare.isEmpty() ? null : syntax.read(bare), out);
    }

    /** One value as {@link Values#get} gives it. */
    public @Nullable Object read(String text) throws BadValue {
        VectorBuilder one = new VectorBuilder(1);
        append(text, one);
        return Values.get(type, one.build(), 0);
    }

    private void appendUnusual(Vector text, int row, int column, List<RowFault> faults, VectorBuilder out) {

        long bare = Blanks.strip(text.bytes(), text.getLong(row));
        int from = Vector.startOf(bare);
        int length = Vector.lengthOf(bare);
        if (length > 0
                && length < text.length(row)
                && scanner.append(text.bytes(), from, from + length, out) != Spelling.UNKNOWN) {
            return;
        }
        String value = text.getString(row);
        try {
            append(value, out);
        } catch (BadValue fault) {
            faults.add(RowFault.of(row, column, value, fault));
            out.appendNull();
        }
    }

    private int firstTooLong(Vector text) {
        for (int row = 0; type.size() > 0 && row < text.size(); row++) {
            int from = text.start(row);
            if (text.length(row) > type.size()
                    && Words.characters(text.bytes(), from, from + text.length(row)) > type.size()) {
                return row;
            }
        }
        return -1;
    }
}
