package dev.tributary.excel.cells;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.excel.cells.NumberFormats.Meaning;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Spells cells as {@code csv-destination} would, so that the parsers of text serve for them too. For one thread. */
public final class CellText {
    /** In place of a span, for a cell that is formatted as a date and holds a number that is none. */
    public static final long NO_SUCH_DATE = -1;

    /** The most text of one row. Its XML is limited too, but a short cell may stand for a long shared string. */
    public static final int LONGEST_ROW = 16 << 20;

    /** A scaled value is off by 1/16 at most, so one that is this near a whole number rounds to it. */
    private static final double SURELY_NEAREST = 0.43;

    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final int LONGEST = 48;
    private static final long MILLIS_PER_HOUR = 3_600_000;

    public final Utf8Buffer buffer;
    private final Cells cells;
    private final NumberFormats formats;
    private final DateSystem system;
    private final SharedStrings strings;
    private final long[] held = new long[1];
    private final Vector one = new Vector(1, held, null);
    private final TextFormatter booleans = TextFormatter.of(Type.BOOLEAN);
    private final TextFormatter dates = TextFormatter.of(Type.DATE);
    private final TextFormatter times = TextFormatter.of(Type.TIME);
    private final TextFormatter timestamps = TextFormatter.of(Type.TIMESTAMP);
    private final TextFormatter floats = TextFormatter.of(Type.FLOAT64);
    private final TextFormatter[] decimals = new TextFormatter[Type.LONG_DIGITS + 1];

    public CellText(Cells cells, Workbook workbook, int expectedBytes) {
        this.cells = cells;
        formats = workbook.formats;
        system = workbook.dates();
        strings = workbook.strings;
        buffer = new Utf8Buffer(expectedBytes);
        Arrays.setAll(decimals, scale -> TextFormatter.of(Type.decimal(Type.LONG_DIGITS, scale)));
    }

    public Meaning meaning(int cell) {
        return formats.of(cells.style(cell)).meaning();
    }

    /** The cells of a row from a column on, with empty text for those that are absent. */
    public List<String> row(int row, int firstColumn) {
        List<String> texts = new ArrayList<>();
        int length = 0;
        for (int cell = cells.firstCell(row); cell < cells.firstCell(row + 1) && length <= LONGEST_ROW; cell++) {
            int place = cells.column(cell) - firstColumn;
            while (texts.size() <= place) {
                texts.add("");
            }
            if (place >= 0) {
                texts.set(place, toString(cell));
                length += texts.get(place).length();
            }
        }
        return texts;
    }

    public boolean isBlank(int cell) {
        return cells.kind(cell) != Cells.Kind.UNSAVED
                && Blanks.strip(toString(cell)).isEmpty();
    }

    /** It leaves the buffer as it was. */
    public String toString(int cell) {
        int before = buffer.length();
        long span = write(cell, meaning(cell), false);
        String text = buffer.toString(span == NO_SUCH_DATE ? write(cell, Meaning.NUMBER, false) : span);
        buffer.endAt(before);
        return text;
    }

    /** Returns a span of the buffer. {@code meaning} says what a number is. A date at midnight has its time only if asked. */
    public long write(int cell, Meaning meaning, boolean withMidnight) {
        long value = cells.value(cell);
        return switch (cells.kind(cell)) {
            case TEXT, ERROR -> buffer.append(cells.text(), Vector.startOf(value), Vector.lengthOf(value));
            case SHARED -> strings.copy((int) value, buffer);
            case NUMBER ->
                meaning == Meaning.NUMBER
                        ? writeNumber(cells.asDouble(cell))
                        : writeSerial(DateSystem.toMillis(cells.asDouble(cell)), meaning, withMidnight);
            case BOOLEAN -> write(booleans, value);
            case MOMENT -> writeMoment(value, withMidnight);
            case ELAPSED -> writeElapsed(value);
            case UNSAVED -> buffer.append("");
        };
    }

    /**
     * At Excel's 15 digits, which drops the noise of binary arithmetic. A whole number that a double holds exactly keeps
     * its sixteenth, since it may be an identifier.
     */
    private long writeNumber(double value) {
        double size = Math.abs(value);
        if (size < 0x1p53 && value == Math.rint(value)) {
            return write(decimals[0], (long) value);
        }
        if (size >= 1e-4 && size < 1e14) {
            int scale = 1;
            while (scale < Type.LONG_DIGITS && size * ExactNumbers.powerOfTen(scale) < 1e14) {
                scale++;
            }
            double scaled = value * ExactNumbers.powerOfTen(scale);
            long digits = (long) Math.rint(scaled);
            if (Math.abs(scaled - (double) digits) < SURELY_NEAREST) {
                for (; scale > 0 && digits % 10 == 0; scale--) {
                    digits /= 10;
                }
                return write(decimals[scale], digits);
            }
        }
        double rounded = new BigDecimal(value).round(EXCEL_DIGITS).doubleValue();
        return write(floats, Double.doubleToLongBits(Double.isFinite(rounded) ? rounded : value));
    }

    private long writeSerial(long millis, Meaning meaning, boolean withMidnight) {
        boolean hasNoDay = millis >= 0
                && millis < DateSystem.MILLIS_PER_DAY
                && (meaning == Meaning.TIME || system == DateSystem.FROM_1900);
        if (hasNoDay || meaning == Meaning.DURATION) {
            return writeElapsed(millis);
        }
        long moment = system.toMoment(millis);
        return moment == DateSystem.NO_DATE ? NO_SUCH_DATE : writeMoment(moment, withMidnight);
    }

    private long writeMoment(long millis, boolean withMidnight) {
        return millis % DateSystem.MILLIS_PER_DAY == 0 && !withMidnight
                ? write(dates, millis / DateSystem.MILLIS_PER_DAY)
                : write(timestamps, millis * DateSystem.TICKS_PER_MILLI);
    }

    /** A time of day, or a longer time such as 36:30:00. */
    private long writeElapsed(long millis) {
        if (millis >= 0 && millis < DateSystem.MILLIS_PER_DAY) {
            return write(times, millis * DateSystem.TICKS_PER_MILLI);
        }
        String withinHour = buffer.toString(writeElapsed(Math.abs(millis % MILLIS_PER_HOUR)));
        return buffer.append(
                (millis < 0 ? "-" : "") + Math.abs(millis / MILLIS_PER_HOUR) + withinHour.substring("00".length()));
    }

    /** Takes the value as a vector would hold it. */
    private long write(TextFormatter formatter, long value) {
        held[0] = value;
        return buffer.endAt(formatter.write(one, 0, buffer.room(LONGEST), buffer.length()));
    }
}
