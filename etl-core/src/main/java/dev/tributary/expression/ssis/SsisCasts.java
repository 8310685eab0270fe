package dev.tributary.expression.ssis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.check.Casts;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.eval.RowCursor;
import dev.tributary.expression.syntax.SyntaxNode;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** The {@code (DT_...)} casts. Unlike {@code cast}, they round numbers and drop the parts of a date, as SSIS does. */
public final class SsisCasts {
    /** DT_DATE counts days from 1899-12-30. */
    private static final long DAY_ZERO = -25_569;

    private static final int WHOLE_SECONDS = "2024-01-31 13:05:00".length();

    private SsisCasts() {}

    public static Expression convert(CallSite site, Expression value, SyntaxNode cast) {
        SsisType target = site.placing(() -> SsisType.parse(cast.text()));
        List<Integer> sizes = cast.operands().stream()
                .skip(1)
                .map(size -> Integer.valueOf(size.text()))
                .toList();
        Type to = site.placing(() -> target.with(sizes));
        if (value.isUntyped()) {
            return Constant.nullOf(to);
        }
        Expression converted = value.type().isNumber() && target == SsisType.DT_DATE
                ? site.compute(to, SsisCasts::serialDate, site.rough(value))
                : change(site, value, to);
        Kernel limit = switch (target) {
            case DT_I1 -> within(target, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case DT_I2 -> within(target, Short.MIN_VALUE, Short.MAX_VALUE);
            case DT_UI1 -> within(target, 0, 0xFF);
            case DT_UI2 -> within(target, 0, 0xFFFF);
            case DT_UI4 -> within(target, 0, 0xFFFF_FFFFL);
            case DT_UI8 -> SsisCasts::unsignedLong;
            case DT_R4 -> row -> row.appendDouble(Double.parseDouble(Float.toString((float) row.getDouble(0))));
            case DT_STR -> encodable(site, sizes.get(1), sizes.get(0));
            case DT_TEXT -> encodable(site, sizes.get(0), Integer.MAX_VALUE);
            case DT_BYTES -> row -> appendWhole(row, row.length(0), sizes.get(0));
            case DT_DBTIME2, DT_DBTIMESTAMP2, DT_DBTIMESTAMPOFFSET ->
                sizes.get(0) < Ticks.FRACTION_DIGITS ? coarse(sizes.get(0)) : null;
            default -> null;
        };
        return limit == null ? converted : site.compute(to, limit, converted);
    }

    private static Expression change(CallSite site, Expression value, Type to) {
        if (to.isText()) {
            return Casts.exact(site, write(site, value), to, TextStyle.PLAIN);
        }
        return switch (Conversion.between(value.type(), to)) {
            case PARSE -> SsisReader.read(site, value, to);
            case BOOLEAN_TO_NUMBER ->
                change(site, site.compute(Type.INT32, row -> row.append(-row.getLong(0)), value), to);
            case NUMBER_TO_BOOLEAN -> site.compute(to, row -> row.append(row.getDouble(0) != 0), site.rough(value));
            case WIDEN, NARROW, EXACT_TO_FLOAT, FLOAT_TO_EXACT -> Casts.rounding(site, value, to);
            case MIDNIGHT, UTC, TIME_OF_DAY, TODAY -> Casts.temporal(site, value, to);
            case FORMAT, UUID_BYTES, NONE -> Casts.exact(site, value, to, TextStyle.PLAIN);
        };
    }

    private static Expression write(CallSite site, Expression value) {
        Expression plain = Casts.format(site, value, TextStyle.PLAIN);
        return switch (value.type().kind()) {
            case BOOLEAN -> Casts.format(site, value, TextStyle.PLAIN.withFormat("True|False"));
            case UUID ->
                site.compute(
                        Type.STRING, row -> row.appendValue("{" + row.string(0).toUpperCase(Locale.ROOT) + "}"), plain);
            case TIMESTAMP -> site.compute(Type.STRING, SsisCasts::withNinePlaces, plain);
            default -> plain;
        };
    }

    private static void withNinePlaces(RowCursor row) throws BadValue {
        String text = row.string(0);
        row.appendValue(text.length() == WHOLE_SECONDS ? text : text + "0".repeat(WHOLE_SECONDS + 10 - text.length()));
    }

    /** The fraction is the time of day even where the days are negative. It is taken to the millisecond. */
    private static void serialDate(RowCursor row) throws BadValue {
        double serial = row.getDouble(0);
        if (!(Math.abs(serial) < 1e7)) {
            throw Ticks.outOfRange();
        }
        long millis = Math.round(Math.abs(serial % 1) * 86_400_000);
        row.append(Ticks.inRange((DAY_ZERO + (long) serial) * Ticks.PER_DAY + millis * (Ticks.PER_SECOND / 1000)));
    }

    private static Kernel within(SsisType target, long least, long most) {
        return row -> {
            if (row.getLong(0) < least || row.getLong(0) > most) {
                throw beyond(target);
            }
            row.append(row.getLong(0));
        };
    }

    private static void unsignedLong(RowCursor row) throws BadValue {
        if (row.decimal(0).signum() < 0 || row.decimal(0).unscaledValue().bitLength() > Long.SIZE) {
            throw beyond(SsisType.DT_UI8);
        }
        row.appendSlice(row.start(0), row.end(0));
    }

    private static BadValue beyond(SsisType target) {
        return new BadValue(ErrorCode.OVERFLOW, "is beyond the range of " + target);
    }

    private static Kernel coarse(int digits) {
        long unit = ExactNumbers.powerOfTen(Ticks.FRACTION_DIGITS - digits);
        return row -> {
            if (row.getLong(0) % unit != 0) {
                throw new BadValue(ErrorCode.TRUNCATION, "would lose a fraction of a second");
            }
            row.append(row.getLong(0));
        };
    }

    private static Kernel encodable(CallSite site, int codePage, int mostBytes) {
        Charset charset = charset(site, codePage);
        boolean keepsAscii = Arrays.equals("Az0".getBytes(charset), "Az0".getBytes(UTF_8));
        return row -> {
            int bytes = row.length(0);
            if (!keepsAscii || Words.characters(row.bytes(0), row.start(0), row.end(0)) < bytes) {
                byte[] encoded = row.string(0).getBytes(charset);
                if (!new String(encoded, charset).equals(row.string(0))) {
                    throw new BadValue(ErrorCode.TRUNCATION, "has a character that code page " + codePage + " lacks");
                }
                bytes = encoded.length;
            }
            appendWhole(row, bytes, mostBytes);
        };
    }

    private static void appendWhole(RowCursor row, int bytes, int most) throws BadValue {
        if (bytes > most) {
            throw new BadValue(ErrorCode.TRUNCATION, "needs " + bytes + " bytes");
        }
        row.appendSlice(row.start(0), row.end(0));
    }

    private static Charset charset(CallSite site, int codePage) {
        List<String> names = switch (codePage) {
            case 65001 -> List.of("UTF-8");
            case 20127 -> List.of("US-ASCII");
            default ->
                List.of(
                        "windows-" + codePage,
                        "ISO-8859-" + (codePage - 28590),
                        String.format(Locale.ROOT, "cp%03d", codePage));
        };
        return names.stream()
                .filter(Charset::isSupported)
                .findFirst()
                .map(Charset::forName)
                .orElseThrow(
                        () -> site.mistake("there is no code page " + codePage + ". Use one such as 1252 or 65001."));
    }
}
