package dev.tributary.data.text;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.text.Scanner.Spelling;
import dev.tributary.data.text.Syntax.Undecided;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads text as one type. Space round anything but a string is dropped, and nothing but space is NULL. */
public final class TextParser {
    /** A loop that is called often is compiled sooner than one that runs long, and only once. */
    private static final int ROWS_IN_A_CALL = 64;

    private final Type type;
    private final Respelling syntax;

    /** For the spelling that most files have. */
    private final Scanner scanner;

    /** For spellings that are common enough, but that would slow the first scanner down. */
    private final Scanner second;

    /** Safe for any thread. Throws a {@link dev.tributary.diagnostic.Mistake} if the format does not suit the type. */
    public TextParser(Type type, TextStyle style) {
        this.type = type;
        Syntax plain = Syntax.of(type, style);
        syntax = new Respelling(type, style.format() != null, plain);
        scanner = plain instanceof NumberSyntax numbers ? numbers.scanner() : scannerOf(type, style);
        if (plain instanceof DateSyntax dates) {
            second = new LayoutScanner(type, Locale.ENGLISH, dates::commonFormats);
        } else {
            second = plain instanceof NumberSyntax numbers ? numbers.longScanner() : Scanner.NONE;
        }
    }

    private static Scanner scannerOf(Type type, TextStyle style) {
        String format = style.format();
        if (format != null) {
            return type.isTemporal() ? new LayoutScanner(type, style.language(), () -> List.of(format)) : Scanner.NONE;
        }
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new IsoDates(type);
            case BOOLEAN -> new TokenSyntax.BooleanScanner();
            case UUID -> new TokenSyntax.UuidScanner();
            default -> Scanner.NONE;
        };
    }

    /** Converts a column. A value that does not fit becomes NULL, and a fault with {@code column} in it. */
    public Vector parse(Vector text, int column, List<RowFault> faults) {
        return parse(text, column, faults, () -> {});
    }

    /** The same, calling {@code respelled} unless {@link TextFormatter} would write each value just as it stands. */
    public Vector parse(Vector text, int column, List<RowFault> faults, Runnable respelled) {
        if (type.isText() && !hasTooLong(text)) {
            return text;
        }
        VectorBuilder out = new VectorBuilder(text.size());
        boolean isOurs = true;
        Map<String, RowFault> refused = new HashMap<>();
        while (out.size() < text.size()) {
            Spelling spelling = scanner.appendRows(text, Math.min(text.size(), out.size() + ROWS_IN_A_CALL), out);
            isOurs &= spelling == Spelling.OURS;
            if (spelling == Spelling.UNKNOWN && !appendLessUsual(text, out)) {
                int row = out.size();
                // A column's bad values are mostly the same few.
                RowFault fault =
                        refused.computeIfAbsent(text.getString(row), value -> tryAppend(value, row, column, out));
                if (fault != null) {
                    faults.add(fault.inRow(row));
                    out.appendNull();
                }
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
        Object value = bare.isEmpty() ? null : syntax.read(bare);
        if (value instanceof Undecided undecided) {
            throw undecided.faultIn(type);
        }
        if (value instanceof BigDecimal number && type.equals(Type.FLOAT64)) {
            value = Floats.ofWritten(number);
        }
        Values.append(type, value, out);
    }

    /** One value as {@link Values#get} gives it. */
    public @Nullable Object read(String text) throws BadValue {
        VectorBuilder one = new VectorBuilder(1);
        append(text, one);
        return Values.get(type, one.build(), 0);
    }

    /** One value that the caller is to fit to the type, as by rounding. Blank text is a fault here, not NULL. */
    public Object readUnfitted(String text) throws BadValue {
        String bare = Blanks.strip(text);
        if (bare.isEmpty()) {
            throw Values.notA(type);
        }
        Object value = syntax.plain().read(bare);
        if (value instanceof Undecided undecided) {
            throw undecided.fault();
        }
        return value;
    }

    /** Appends the next row if it has space round it or suits the second scanner. */
    private boolean appendLessUsual(Vector text, VectorBuilder out) {
        long span = text.getLong(out.size());
        long bare = Blanks.strip(text.bytes(), span);
        int from = Vector.startOf(bare);
        int to = from + Vector.lengthOf(bare);
        return from < to
                && ((bare != span && scanner.append(text.bytes(), from, to, out) != Spelling.UNKNOWN)
                        || second.append(text.bytes(), from, to, out) != Spelling.UNKNOWN);
    }

    private @Nullable RowFault tryAppend(String value, int row, int column, VectorBuilder out) {
        try {
            append(value, out);
            return null;
        } catch (BadValue fault) {
            return RowFault.of(row, column, value, fault);
        }
    }

    private boolean hasTooLong(Vector text) {
        for (int row = 0; type.size() > 0 && row < text.size(); row++) {
            int from = text.start(row);
            if (text.length(row) > type.size()
                    && Words.characters(text.bytes(), from, from + text.length(row)) > type.size()) {
                return true;
            }
        }
        return false;
    }
}
