package dev.tributary.excel.read;

import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.NumberFormats;
import dev.tributary.excel.cells.Workbook;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.util.LocaleUtil;
import org.jspecify.annotations.Nullable;

/** Shows cells through their number formats. While it is open, POI is kept from the machine's zone and language on this thread. */
final class Display implements AutoCloseable {
    /** The two formats that Excel takes from the reader's country. */
    private static final int SHORT_DATE = 14;

    private static final int SHORT_DATE_AND_TIME = 22;

    /** POI knows a language by its number, as in {@code [$-409]}, but not as {@code [$-en-US]} or {@code [$-x-sysdate]}. */
    private static final Pattern LANGUAGE = Pattern.compile("\\[\\$-[^]]*]");

    private final Map<Integer, String> codeOfId = new HashMap<>();
    private final String shortDate;
    private final NumberFormats formats;
    private final DateSystem dates;
    private final DataFormatter formatter;

    Display(Workbook workbook, @Nullable Locale locale) {
        formats = workbook.formats;
        dates = workbook.dates();
        Locale shownIn = locale == null ? Locale.US : locale;
        LocaleUtil.setUserLocale(shownIn);
        LocaleUtil.setUserTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        formatter = new DataFormatter(shownIn);
        shortDate = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                        FormatStyle.SHORT, null, IsoChronology.INSTANCE, shownIn)
                .replaceAll("y+", "yyyy")
                .toLowerCase(Locale.ROOT);
    }

    /** Null if the cell has no format to show it by. */
    @Nullable
    String of(Cells cells, int cell) {
        long value = cells.value(cell);
        long day = dates.toSerialDay(Math.floorDiv(value, DateSystem.MILLIS_PER_DAY));
        return switch (cells.kind(cell)) {
            case BOOLEAN -> value == 0 ? "FALSE" : "TRUE";
            case NUMBER -> format(cells.asDouble(cell), cells.style(cell));
            case ELAPSED -> format(inDays(value), cells.style(cell));
            case MOMENT ->
                day < 0
                        ? null
                        : format(day + inDays(Math.floorMod(value, DateSystem.MILLIS_PER_DAY)), cells.style(cell));
            default -> null;
        };
    }

    /** What General shows depends on the column's width, so there the value is kept in full. */
    private @Nullable String format(double value, int style) {
        NumberFormats.Format format = formats.of(style);
        int id = format.id();
        String code = codeOfId.computeIfAbsent(id, absent -> codeOf(format));
        if (code.equalsIgnoreCase("General") || code.equals("@")) {
            return null;
        }
        // Of a date that it cannot show, POI gives the count of days.
        if (format.meaning() != NumberFormats.Meaning.NUMBER
                && !(DateUtil.isADateFormat(id, code) && DateUtil.isValidExcelDate(value))) {
            return null;
        }
        try {
            return formatter
                    .formatRawCellContents(value, id, code, dates == DateSystem.FROM_1904)
                    .strip();
        } catch (IllegalArgumentException unusableFormat) {
            return null;
        }
    }

    private String codeOf(NumberFormats.Format format) {
        return switch (format.id()) {
            case SHORT_DATE -> shortDate;
            case SHORT_DATE_AND_TIME -> shortDate + " h:mm";
            default -> LANGUAGE.matcher(format.code()).replaceAll("");
        };
    }

    private static double inDays(long millis) {
        return (double) millis / DateSystem.MILLIS_PER_DAY;
    }

    @Override
    public void close() {
        LocaleUtil.resetUserLocale();
        LocaleUtil.resetUserTimeZone();
    }
}
