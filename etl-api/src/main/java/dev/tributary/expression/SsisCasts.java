package dev.tributary.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** The {@code (DT_...)} casts. Unlike {@code cast}, they round numbers and drop the parts of a date, as SSIS does. */
final class SsisCasts {
    /** DT_DATE counts days from 1899-12-30. */
    private static final long DAY_ZERO = -25_569;

    private static final int WHOLE_SECONDS = "2024-01-31 13:05:00".length();

    private SsisCasts() {}

    static Term convert(Site site, Term value, SsisType target) {
        if (Constant.isUntyped(value)) {
            return Constant.nullOf(target.type());
        }
        Term converted = change(site, value, target);
        return switch (target.name()) {
            case DT_I1 -> within(site, converted, target, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case DT_I2 -> within(site, converted, target, Short.MIN_VALUE, Short.MAX_VALUE);
            case DT_UI1 -> within(site, converted, target, 0, 0xFF);
            case DT_UI2 -> within(site, converted, target, 0, 0xFFFF);
            case DT_UI4 -> within(site, converted, target, 0, 0xFFFF_FFFFL);
            case DT_UI8 ->
                site.compute(
                        converted.type,
                        row -> {
                            if (row.decimal(0).signum() < 0
                                    || row.decimal(0).unscaledValue().bitLength() > Long.SIZE) {
                                throw beyond(target);
                            }
                            row.givePart(row.start(0), row.end(0));
                        },
                        converted);
            case DT_R4 ->
                site.compute(
                        Type.FLOAT64,
                        row -> row.giveReal(Double.parseDouble(Float.toString((float) row.real(0)))),
                        converted);
            case DT_STR ->
                encodable(
                        site,
                        converted,
                        target.parameters().get(1),
                        target.parameters().get(0));
            case DT_TEXT -> encodable(site, converted, target.parameters().get(0), Integer.MAX_VALUE);
            case DT_BYTES ->
                site.compute(
                        Type.BINARY,
                        row -> {
                            requireRoom(row.length(0), target.parameters().get(0));
                            row.givePart(row.start(0), row.end(0));
                        },
                        converted);
            default ->
                target.fractionDigits() < Ticks.FRACTION_DIGITS
                        ? coarse(site, converted, target.fractionDigits())
                        : converted;
        };
    }

    private static Term change(Site site, Term value, SsisType target) {
        Type from = value.type;
        Type to = target.type();
        if (to.isText()) {
            return Casts.exact(site, write(site, value), to, TextStyle.PLAIN);
        }
        if (from.isText()) {
            return SsisReader.read(site, value, to);
        }
        if (from.equals(Type.BOOLEAN) && to.isNumber()) {
            return change(site, site.compute(Type.INT32, row -> row.give(-row.held(0)), value), target);
        }
        if (from.isNumber() && to.equals(Type.BOOLEAN)) {
            return site.compute(to, row -> row.give(row.real(0) != 0), site.rough(value));
        }
        if (from.isNumber() && to.isNumber()) {
            return Casts.number(site, value, to, RoundingMode.HALF_EVEN);
        }
        if (from.isNumber() && target.name() == SsisType.Name.DT_DATE) {
            return site.compute(to, SsisCasts::serialDate, site.rough(value));
        }
        return from.isTemporal() && to.isTemporal()
                ? TimeCasts.convert(site, value, to, true)
                : Casts.exact(site, value, to, TextStyle.PLAIN);
    }

    private static Term write(Site site, Term value) {
        Term plain = Casts.write(site, value, TextStyle.PLAIN);
        return switch (value.type.kind()) {
            case BOOLEAN -> Casts.write(site, value, TextStyle.PLAIN.withFormat("True|False"));
            case UUID ->
                site.compute(
                        Type.STRING, row -> row.giveValue("{" + row.string(0).toUpperCase(Locale.ROOT) + "}"), plain);
            case TIMESTAMP -> {
                byte[] zeros = "000000000".getBytes(UTF_8);
                byte[] padded = Cursor.padded(zeros);
                yield site.compute(
                        Type.STRING,
                        row -> {
                            row.add(0);
                            int places = row.length(0) - WHOLE_SECONDS - 1;
                            row.add(padded, places < 0 ? zeros.length : places, zeros.length);
                            row.giveText();
                        },
                        plain);
            }
            default -> plain;
        };
    }

    /** The fraction is the time of day even where the days are negative. It is taken to the millisecond. */
    private static void serialDate(Cursor row) throws BadValue {
        double serial = row.real(0);
        if (!(Math.abs(serial) < 1e7)) {
            throw DateFunctions.outOfRange();
        }
        long millis = Math.round(Math.abs(serial % 1) * 86_400_000);
        DateFunctions.give(row, (DAY_ZERO + (long) serial) * Ticks.PER_DAY + millis * (Ticks.PER_SECOND / 1000));
    }

    private static Term within(Site site, Term value, SsisType target, long least, long most) {
        return site.compute(
                value.type,
                row -> {
                    if (row.held(0) < least || row.held(0) > most) {
                        throw beyond(target);
                    }
                    row.give(row.held(0));
                },
                value);
    }

    private static BadValue beyond(SsisType target) {
        return new BadValue(ErrorCode.OVERFLOW, "is beyond the range of " + target.name());
    }

    private static Term coarse(Site site, Term value, int digits) {
        long unit = ExactNumbers.powerOfTen(Ticks.FRACTION_DIGITS - digits);
        return site.compute(
                value.type,
                row -> {
                    if (row.held(0) % unit != 0) {
                        throw new BadValue(ErrorCode.TRUNCATION, "would lose a fraction of a second");
                    }
                    row.give(row.held(0));
                },
                value);
    }

    private static Term encodable(Site site, Term text, int codePage, int mostBytes) {
        Charset charset = charset(site, codePage);
        boolean keepsAscii = Arrays.equals("Az0".getBytes(charset), "Az0".getBytes(UTF_8));
        return site.compute(
                text.type,
                row -> {
                    if (!keepsAscii || !Utf8.isAscii(row.bytes(0), row.start(0), row.end(0))) {
                        byte[] encoded = row.string(0).getBytes(charset);
                        if (!new String(encoded, charset).equals(row.string(0))) {
                            throw new BadValue(
                                    ErrorCode.TRUNCATION, "has a character that code page " + codePage + " lacks");
                        }
                        requireRoom(encoded.length, mostBytes);
                    }
                    row.givePart(row.start(0), row.end(0));
                },
                text);
    }

    private static void requireRoom(int bytes, int most) throws BadValue {
        if (bytes > most) {
            throw new BadValue(ErrorCode.TRUNCATION, "needs " + bytes + " bytes");
        }
    }

    private static Charset charset(Site site, int codePage) {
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
