package dev.tributary.excel.write;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.Digits;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Ticks;
import dev.tributary.excel.cells.DateSystem;
import java.util.UUID;

/** Writes the cells of one column: as numbers, dates or Booleans where Excel holds them exactly, and otherwise as text. */
abstract class ColumnWriter {
    /** What {@link #writeValue} gives for a value that must be text. */
    private static final int INEXACT = -1;

    private static final int EXCEL_DIGITS = 15;
    private static final int MOST_PLACES = 30;
    private static final Markup CLOSING = new Markup("</v></c>");

    final TextFormatter formatter;
    private final InlineStrings texts;

    private ColumnWriter(Type type, InlineStrings texts) {
        formatter = TextFormatter.of(type);
        this.texts = texts;
    }

    static ColumnWriter of(Type type, Styles styles, DateSystem dates, InlineStrings texts) {
        return switch (type.kind()) {
            case BOOLEAN -> new Booleans(texts, styles.plain());
            case INT32, INT64, DECIMAL ->
                new Decimals(
                        type,
                        texts,
                        styles.formatted(
                                type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), MOST_PLACES))));
            case FLOAT64 -> new Floats(texts, styles.plain());
            case DATE, TIME, TIMESTAMP -> new Moments(type, texts, styles, dates);
            case STRING, BINARY, UUID, TIMESTAMPTZ -> new Texts(type, texts);
        };
    }

    /** {@code text} is the column as {@link #formatter} writes it. Returns the end of the cell, which is not NULL. */
    final int write(Vector values, Vector text, int row, byte[] out, int at) {
        int end = writeValue(values, text, row, out, at);
        return end != INEXACT
                ? CLOSING.write(out, end)
                : texts.write(text.bytes(), text.start(row), text.start(row) + text.length(row), out, at);
    }

    abstract int writeValue(Vector values, Vector text, int row, byte[] out, int at);

    private static int copy(Vector text, int row, byte[] out, int at) {
        Words.copy(text.bytes(), text.start(row), out, at, text.length(row));
        return at + text.length(row);
    }

    private static final class Texts extends ColumnWriter {
        Texts(Type type, InlineStrings texts) {
            super(type, texts);
        }

        @Override
        int writeValue(Vector values, Vector text, int row, byte[] out, int at) {
            return INEXACT;
        }
    }

    private static final class Booleans extends ColumnWriter {
        private final Markup[] cells;

        Booleans(InlineStrings texts, int style) {
            super(Type.BOOLEAN, texts);
            cells = new Markup[] {
                Markup.afterReference(style, " t=\"b\"><v>0"), Markup.afterReference(style, " t=\"b\"><v>1")
            };
        }

        @Override
        int writeValue(Vector values, Vector text, int row, byte[] out, int at) {
            return cells[(int) values.getLong(row)].write(out, at);
        }
    }

    private static final class Decimals extends ColumnWriter {
        private final Markup opening;

        Decimals(Type type, InlineStrings texts, int style) {
            super(type, texts);
            opening = Markup.afterReference(style, "><v>");
        }

        @Override
        int writeValue(Vector values, Vector text, int row, byte[] out, int at) {
            boolean fits = text.length(row) <= EXCEL_DIGITS
                    || significantDigits(text.bytes(), text.start(row), text.length(row)) <= EXCEL_DIGITS;
            return fits ? copy(text, row, out, opening.write(out, at)) : INEXACT;
        }

        private static int significantDigits(byte[] text, int from, int length) {
            int digits = 0;
            int significant = 0;
            for (int at = from; at < from + length; at++) {
                digits += text[at] > '0' || (text[at] == '0' && digits > 0) ? 1 : 0;
                significant = text[at] > '0' ? digits : significant;
            }
            return significant;
        }
    }

    private static final class Floats extends ColumnWriter {
        private final Markup opening;

        Floats(InlineStrings texts, int style) {
            super(Type.FLOAT64, texts);
            opening = Markup.afterReference(style, "><v>");
        }

        /** Excel has no NaN, no infinity and no subnormal numbers. */
        @Override
        int writeValue(Vector values, Vector text, int row, byte[] out, int at) {
            double size = Math.abs(values.getDouble(row));
            return size == 0 || (size >= Double.MIN_NORMAL && size <= Double.MAX_VALUE)
                    ? copy(text, row, out, opening.write(out, at))
                    : INEXACT;
        }
    }

    private static final class Moments extends ColumnWriter {
        private final Type.Kind kind;
        private final DateSystem dates;
        private final Markup whole;
        private final Markup withMillis;

        Moments(Type type, InlineStrings texts, Styles styles, DateSystem dates) {
            super(type, texts);
            kind = type.kind();
            this.dates = dates;
            String code = kind == Type.Kind.DATE
                    ? "yyyy\\-mm\\-dd"
                    : kind == Type.Kind.TIME ? "hh:mm:ss" : "yyyy\\-mm\\-dd\\ hh:mm:ss";
            whole = Markup.afterReference(styles.formatted(code), "><v>");
            withMillis =
                    kind == Type.Kind.DATE ? whole : Markup.afterReference(styles.formatted(code + ".000"), "><v>");
        }

        @Override
        int writeValue(Vector values, Vector text, int row, byte[] out, int at) {
            long ticks = values.getLong(row) * (kind == Type.Kind.DATE ? Ticks.PER_DAY : 1);
            long day = kind == Type.Kind.TIME ? 0 : dates.toSerialDay(Math.floorDiv(ticks, Ticks.PER_DAY));
            if (day < 0 || ticks % DateSystem.TICKS_PER_MILLI != 0) {
                return INEXACT;
            }
            int end = Digits.write(day, out, (ticks % Ticks.PER_SECOND == 0 ? whole : withMillis).write(out, at));
            long millis = Math.floorMod(ticks, Ticks.PER_DAY) / DateSystem.TICKS_PER_MILLI;
            if (millis == 0) {
                return end;
            }
            // The part of the day to 16 places, in two steps that each fit a long.
            long scaled = millis * 100_000_000;
            out[end] = '.';
            end = Digits.writeFixed(scaled / DateSystem.MILLIS_PER_DAY, 8, out, end + 1);
            return Digits.writeFixed(
                    scaled % DateSystem.MILLIS_PER_DAY * 100_000_000 / DateSystem.MILLIS_PER_DAY, 8, out, end);
        }
    }
}
