package dev.tributary.excel.write;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.Digits;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Ticks;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.parts.Styles;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/** Writes the cells of one column: as numbers, dates or Booleans where Excel holds them exactly, and otherwise as text. */
final class ColumnWriter {
    private static final int EXCEL_DIGITS = 15;
    private static final int MOST_PLACES = 30;
    private static final Markup CLOSING = new Markup("</v></c>");

    final TextFormatter formatter;
    private final Type.Kind kind;
    private final DateSystem dates;
    private final InlineStrings texts;
    private final Markup opening;
    private final Markup openingWithMillis;

    ColumnWriter(Type type, Styles styles, DateSystem dates, InlineStrings texts) {
        formatter = TextFormatter.of(type);
        kind = type.kind();
        this.dates = dates;
        this.texts = texts;
        String code = switch (kind) {
            case INT32, INT64, DECIMAL ->
                type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), MOST_PLACES));
            case DATE -> "yyyy\\-mm\\-dd";
            case TIME -> "hh:mm:ss";
            case TIMESTAMP -> "yyyy\\-mm\\-dd\\ hh:mm:ss";
            case BOOLEAN, FLOAT64, STRING, BINARY, UUID, TIMESTAMPTZ -> "";
        };
        int style = code.isEmpty() ? styles.plain() : styles.formatted(code);
        opening = Markup.afterReference(style, kind == Type.Kind.BOOLEAN ? " t=\"b\"><v>" : "><v>");
        openingWithMillis =
                code.endsWith("ss") ? Markup.afterReference(styles.formatted(code + ".000"), "><v>") : opening;
    }

    /** {@code text} is the column as {@link #formatter} writes it. Returns the end of the cell, which is not NULL. */
    int write(Vector values, Vector text, int row, byte[] out, int at) {
        return switch (kind) {
            case BOOLEAN -> CLOSING.write(out, Digits.write(values.getLong(row), out, opening.write(out, at)));
            case INT32, INT64, DECIMAL -> writeNumber(hasFewDigits(text, row), text, row, out, at);
            case FLOAT64 -> writeNumber(isNormal(values.getDouble(row)), text, row, out, at);
            case DATE -> writeMoment(values.getLong(row) * Ticks.PER_DAY, text, row, out, at);
            case TIME, TIMESTAMP -> writeMoment(values.getLong(row), text, row, out, at);
            case STRING, BINARY, UUID, TIMESTAMPTZ -> texts.write(text, row, out, at);
        };
    }

    private int writeNumber(boolean isExact, Vector text, int row, byte[] out, int at) {
        if (!isExact) {
            return texts.write(text, row, out, at);
        }
        int start = opening.write(out, at);
        Words.copy(text.bytes(), text.start(row), out, start, text.length(row));
        return CLOSING.write(out, start + text.length(row));
    }

    private static boolean hasFewDigits(Vector text, int row) {
        if (text.length(row) <= EXCEL_DIGITS) {
            return true;
        }
        String significant = StringUtils.strip(text.getString(row), "-0.");
        return significant.length() - (significant.contains(".") ? 1 : 0) <= EXCEL_DIGITS;
    }

    /** Excel has no NaN, no infinity and no subnormal numbers. */
    private static boolean isNormal(double value) {
        return value == 0 || (Math.abs(value) >= Double.MIN_NORMAL && Double.isFinite(value));
    }

    private int writeMoment(long ticks, Vector text, int row, byte[] out, int at) {
        long day = kind == Type.Kind.TIME ? 0 : dates.toSerialDay(Math.floorDiv(ticks, Ticks.PER_DAY));
        if (day < 0 || ticks % DateSystem.TICKS_PER_MILLI != 0) {
            return texts.write(text, row, out, at);
        }
        int end = Digits.write(day, out, (ticks % Ticks.PER_SECOND == 0 ? opening : openingWithMillis).write(out, at));
        long millis = Math.floorMod(ticks, Ticks.PER_DAY) / DateSystem.TICKS_PER_MILLI;
        if (millis != 0) {
            // The part of the day to 16 places, in two steps that each fit a long.
            long scaled = millis * 100_000_000;
            out[end] = '.';
            end = Digits.writeFixed(scaled / DateSystem.MILLIS_PER_DAY, 8, out, end + 1);
            end = Digits.writeFixed(
                    scaled % DateSystem.MILLIS_PER_DAY * 100_000_000 / DateSystem.MILLIS_PER_DAY, 8, out, end);
        }
        return CLOSING.write(out, end);
    }
}
