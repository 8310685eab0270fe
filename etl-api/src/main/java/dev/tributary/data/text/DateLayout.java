package dev.tributary.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.CivilDays;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A common kind of date format, read and written straight in bytes: numbers, a month's name, AM or PM, and punctuation.
 * It agrees with {@link DateTimeFormatter}, to which it leaves every other format and every value that it doubts.
 */
final class DateLayout {
    static final long UNREAD = Long.MIN_VALUE;

    private static final Pattern PIECE =
            Pattern.compile("\\G(?:(yyyy|M{1,4}|dd?|HH?|hh?|mm|ss|S{1,7}|a)(?!(?<=(.))\\2)|'(T)'|([-/.,:_ ]))");

    /** The letter of each field, in the order of their numbers. */
    private static final String LETTERS = "yMdHmsSha";

    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int FRACTION = 6;
    private static final int CLOCK_HOUR = 7;
    private static final int HALF = 8;
    private static final int LITERAL = 9;

    private final Part[] parts;

    /** The letters that it has, in the order of {@link #LETTERS}. */
    private final String fields;

    /** A number of {@code width} digits, where 1 also allows two; or else the word for each value from 1. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Part(int field, int width, byte[][] words) {
        boolean isOpenEnded() {
            return field != LITERAL && field != FRACTION && width <= 1;
        }
    }

    private DateLayout(List<Part> parts) {
        this.parts = parts.toArray(Part[]::new);
        char[] letters = new char[LITERAL + 1];
        parts.forEach(part -> letters[part.field] = part.field == LITERAL ? 0 : LETTERS.charAt(part.field));
        fields = new String(letters).replace("\0", "");
    }

    /** Null unless the format is of this kind. */
    static @Nullable DateLayout of(String format, Locale locale) {
        List<Part> parts = new ArrayList<>();
        BitSet seen = new BitSet();
        int end = 0;
        for (Matcher piece = PIECE.matcher(format); piece.find(); end = piece.end()) {
            Part part = piece.group(1) != null
                    ? fieldOf(piece.group(1), locale)
                    : new Part(LITERAL, 0, new byte[][] {
                        piece.group(piece.group(3) != null ? 3 : 4).getBytes(UTF_8)
                    });
            Part before = parts.isEmpty() ? null : parts.get(parts.size() - 1);
            boolean touches = before != null && before.field != LITERAL && (before.isOpenEnded() || part.isOpenEnded());
            if (part.field != LITERAL && (touches || seen.get(part.field))) {
                return null;
            }
            seen.set(part.field);
            parts.add(part);
        }
        return end == format.length() && format.equals(format.strip()) ? new DateLayout(parts) : null;
    }

    private static Part fieldOf(String letters, Locale locale) {
        int field = LETTERS.indexOf(letters.charAt(0));
        if (field == HALF) {
            return named(field, DateTimeFormatter.ofPattern(letters, locale), 2, half -> LocalTime.of(12 * half, 0));
        }
        return field == MONTH && letters.length() > 2
                ? named(field, DateTimeFormatter.ofPattern(letters, locale), 12, month -> LocalDate.of(1, month + 1, 1))
                : new Part(field, letters.length(), new byte[0][]);
    }

    private static Part named(int field, DateTimeFormatter namer, int count, IntFunction<TemporalAccessor> samples) {
        byte[][] words = new byte[count][];
        Arrays.setAll(words, index -> namer.format(samples.apply(index)).getBytes(UTF_8));
        return new Part(field, 0, words);
    }

    /** Whether it has all that a value of the type needs, and nothing that the type cannot hold. */
    boolean canRead(Type type) {
        String time = "(Hm(sS?)?|m(sS?)?ha)";
        return switch (type.kind()) {
            case DATE -> fields.equals("yMd");
            case TIME -> fields.matches(time);
            case TIMESTAMP -> fields.matches("yMd" + time + "?");
            default -> false;
        };
    }

    /** The ticks since 1970, or since midnight without a date; or {@link #UNREAD}. */
    long read(byte[] text, int from, int to) {
        int[] values = {1970, 1, 1, 0, 0, 0, 0, 12, 1, 0};
        int at = from;
        for (int index = 0; index < parts.length && at >= 0; index++) {
            Part part = parts[index];
            at = part.width == 0 ? readWord(part, text, at, to, values) : readNumber(part, text, at, to, values);
        }
        return at == to ? ticksOf(values) : UNREAD;
    }

    private static int readWord(Part part, byte[] text, int at, int to, int[] values) {
        int end = -1;
        for (int index = 0; index < part.words.length; index++) {
            byte[] word = part.words[index];
            if (at + word.length > end
                    && at < to
                    && text[at] == word[0]
                    && (word.length == 1 || Words.startsWith(text, at, to, word))) {
                end = at + word.length;
                values[part.field] = index + 1;
            }
        }
        return end;
    }

    private static int readNumber(Part part, byte[] text, int at, int to, int[] values) {
        boolean hasSecond = part.isOpenEnded() && at + 1 < to && text[at + 1] >= '0' && text[at + 1] <= '9';
        int width = hasSecond ? 2 : part.width;
        long number = at + width > to ? -1 : Digits.readWord(Words.get(text, at), width);
        values[part.field] = (int) (part.field == FRACTION ? number * fractionUnit(width) : number);
        return number < 0 ? -1 : at + width;
    }

    private static long ticksOf(int[] values) {
        int hour = values[HOUR] + values[CLOCK_HOUR] % 12 + 12 * (values[HALF] - 1);
        boolean isDate = values[YEAR] > 0 && CivilDays.isDay(values[YEAR], values[MONTH], values[DAY]);
        boolean isTime = hour < 24
                && values[CLOCK_HOUR] > 0
                && values[CLOCK_HOUR] <= 12
                && values[MINUTE] < 60
                && values[SECOND] < 60;
        return isDate && isTime
                ? CivilDays.toEpochDay(values[YEAR], values[MONTH], values[DAY]) * Ticks.PER_DAY
                        + (hour * 3600L + values[MINUTE] * 60L + values[SECOND]) * Ticks.PER_SECOND
                        + values[FRACTION]
                : UNREAD;
    }

    /** A column of a date or time type as text. */
    Vector format(Type type, Vector values) {
        long unit = type.equals(Type.DATE) ? Ticks.PER_DAY : 1;
        long mostBytes = 0;
        for (Part part : parts) {
            mostBytes += Arrays.stream(part.words)
                    .mapToInt(word -> word.length)
                    .max()
                    .orElse(part.width + 1);
        }
        return TextFormatter.format(
                values, mostBytes * values.size(), (all, row, out, at) -> write(all.getLong(row) * unit, out, at));
    }

    /** Returns where it ended. */
    private int write(long ticks, byte[] out, int start) {
        int date = CivilDays.toDigits((int) Math.floorDiv(ticks, Ticks.PER_DAY));
        long time = Math.floorMod(ticks, Ticks.PER_DAY);
        int at = start;
        for (Part part : parts) {
            int value = valueOf(part, date, time);
            if (part.width == 0) {
                for (byte letter : part.words[value - 1]) {
                    out[at++] = letter;
                }
            } else {
                at = Digits.writeFixed(value, part.width == 1 && value > 9 ? 2 : part.width, out, at);
            }
        }
        return at;
    }

    private static int valueOf(Part part, int date, long time) {
        int seconds = (int) (time / Ticks.PER_SECOND);
        return switch (part.field) {
            case YEAR -> date / 10_000;
            case MONTH -> date / 100 % 100;
            case DAY -> date % 100;
            case HOUR -> seconds / 3600;
            case MINUTE -> seconds / 60 % 60;
            case SECOND -> seconds % 60;
            case FRACTION -> (int) (time % Ticks.PER_SECOND / fractionUnit(part.width));
            case CLOCK_HOUR -> (seconds / 3600 + 11) % 12 + 1;
            case HALF -> seconds / 3600 / 12 + 1;
            default -> 1;
        };
    }

    private static long fractionUnit(int digits) {
        return ExactNumbers.powerOfTen(Ticks.FRACTION_DIGITS - digits);
    }
}
