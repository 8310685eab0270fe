package dev.tributary.excel.read;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.LongFormatter;
import dev.tributary.excel.cells.NumberFormats;
import dev.tributary.excel.cells.NumberFormats.Meaning;
import dev.tributary.excel.cells.SharedStrings;
import dev.tributary.excel.cells.Workbook;
import java.util.ArrayList;
import java.util.List;

/** Spells cells as {@code csv-destination} would, so that the parsers of text serve for them too. For one thread. */
final class CellText {
    /** In place of a span, for a cell that is formatted as a date and holds a number that is none. */
    static final long NO_SUCH_DATE = -1;

    /** The most text of one row. Its XML is limited too, but a short cell may stand for a long shared string. */
    static final int LONGEST_ROW = 16 << 20;

    private static final int LONGEST = 48;
    private static final long MILLIS_PER_HOUR = 3_600_000;

    final Utf8Buffer buffer;
    private final Cells cells;
    private final NumberFormats formats;
    private final DateSystem system;
    private final SharedStrings strings;
    private final NumberText numbers = new NumberText();
    private final LongFormatter booleans = new LongFormatter(Type.BOOLEAN);
    private final LongFormatter dates = new LongFormatter(Type.DATE);
    private final LongFormatter times = new LongFormatter(Type.TIME);
    private final LongFormatter timestamps = new LongFormatter(Type.TIMESTAMP);

    CellText(Cells cells, Workbook workbook, int expectedBytes) {
        this.cells = cells;
        formats = workbook.formats();
        system = workbook.dates();
        strings = workbook.strings();
        buffer = new Utf8Buffer(expectedBytes);
    }

    Meaning meaning(int cell) {
        return formats.meaning(cells.style(cell));
    }

    /** The cells of a row from a column on, with empty text for those that are absent. It empties the buffer. */
    List<String> row(int row, int firstColumn) {
        List<String> texts = new ArrayList<>();
        buffer.endAt(0);
        for (int cell = cells.firstCell(row);
                cell < cells.firstCell(row + 1) && buffer.length() <= LONGEST_ROW;
                cell++) {
            int place = cells.column(cell) - firstColumn;
            while (texts.size() <= place) {
                texts.add("");
            }
            if (place >= 0) {
                texts.set(place, toString(cell));
            }
        }
        return texts;
    }

    boolean isBlank(int cell) {
        int before = buffer.length();
        boolean isBlank = cells.kind(cell) != Cells.Kind.UNSAVED
                && Blanks.strip(toString(cell)).isEmpty();
        buffer.endAt(before);
        return isBlank;
    }

    /** Whether a cell of text begins with this, but for leading spaces and the bit that tells a letter's case. */
    boolean beginsLike(int cell, byte[] utf8) {
        int at = buffer.length();
        int end = at + Vector.lengthOf(write(cell, Meaning.NUMBER, false));
        buffer.endAt(at);
        byte[] bytes = buffer.bytes();
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        int same = 0;
        while (same < utf8.length && at + same < end && ((bytes[at + same] ^ utf8[same]) & ~' ') == 0) {
            same++;
        }
        return same == utf8.length;
    }

    String toString(int cell) {
        long span = write(cell, meaning(cell), false);
        return buffer.toString(span == NO_SUCH_DATE ? write(cell, Meaning.NUMBER, false) : span);
    }

    /** Returns a span of the buffer. {@code meaning} says what a number is. A date at midnight has its time only if asked. */
    long write(int cell, Meaning meaning, boolean withMidnight) {
        long value = cells.value(cell);
        return switch (cells.kind(cell)) {
            case TEXT, ERROR -> buffer.append(cells.text(), Vector.startOf(value), Vector.lengthOf(value));
            case SHARED -> strings.copy((int) value, buffer);
            case NUMBER ->
                meaning == Meaning.NUMBER
                        ? buffer.endAt(numbers.write(cells.asDouble(cell), buffer.room(LONGEST), buffer.length()))
                        : writeSerial(DateSystem.toMillis(cells.asDouble(cell)), meaning, withMidnight);
            case BOOLEAN -> write(booleans, value);
            case MOMENT -> writeMoment(value, withMidnight);
            case ELAPSED -> writeElapsed(value);
            case UNSAVED -> buffer.append("");
        };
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

    private long write(LongFormatter formatter, long value) {
        return buffer.endAt(formatter.write(value, buffer.room(LONGEST), buffer.length()));
    }
}
