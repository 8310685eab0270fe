package dev.tributary.testing.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.time.temporal.ChronoUnit.DAYS;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;

/** Writes the types and values of results (MS-TDS 2.2.5). */
final class Encoder {
    /** SQL_Latin1_General_CP1_CI_AS. */
    static final byte[] COLLATION = {0x09, 0x04, (byte) 0xD0, 0x00, 0x34};

    private static final int DECIMAL_WIDTH = 17;

    private Encoder() {}

    static void type(SqlType type, TdsOutput out) {
        out.number(1, type.kind().code);
        if (type.isLong()) {
            out.number(2, type.size() == SqlType.MAX || !type.isUnicode() ? type.size() : 2L * type.size());
            out.bytes(type.isText() ? COLLATION : new byte[0]);
            return;
        }
        switch (type.kind()) {
            case DATE -> {}
            case TIME, DATETIME2, DATETIMEOFFSET -> out.number(1, type.scale());
            case DECIMAL, NUMERIC ->
                out.number(1, DECIMAL_WIDTH).number(1, type.size()).number(1, type.scale());
            default -> out.number(1, type.kind().width);
        }
    }

    static void value(SqlType type, Object value, TdsOutput out) {
        if (value == null) {
            out.number(type.size() == SqlType.MAX ? 8 : type.isLong() ? 2 : 1, type.isLong() ? -1 : 0);
            return;
        }
        byte[] bytes = encode(type, value).toBytes();
        if (type.size() != SqlType.MAX) {
            out.counted(type.isLong() ? 2 : 1, bytes);
        } else if (bytes.length == 0) {
            out.number(8, 0).number(4, 0);
        } else {
            out.number(8, bytes.length).counted(4, bytes).number(4, 0);
        }
    }

    private static TdsOutput encode(SqlType type, Object value) {
        TdsOutput out = new TdsOutput();
        return switch (type.kind()) {
            case BIT -> out.number(1, (Boolean) value ? 1 : 0);
            case TINYINT, SMALLINT, INT, BIGINT -> out.number(type.kind().width, ((Number) value).longValue());
            case REAL -> out.number(4, Float.floatToIntBits(((Number) value).floatValue()));
            case FLOAT -> out.number(8, Double.doubleToLongBits(((Number) value).doubleValue()));
            case MONEY -> {
                long units = ((BigDecimal) value).movePointRight(4).longValueExact();
                yield out.number(4, units >> 32).number(4, units);
            }
            case DECIMAL, NUMERIC -> {
                BigDecimal number = ((BigDecimal) value).setScale(type.scale());
                byte[] digits = number.unscaledValue().abs().toByteArray();
                ArrayUtils.reverse(digits);
                yield out.number(1, number.signum() < 0 ? 0 : 1).bytes(Arrays.copyOf(digits, DECIMAL_WIDTH - 1));
            }
            case UNIQUEIDENTIFIER -> {
                long high = ((UUID) value).getMostSignificantBits();
                yield out.number(4, high >> 32)
                        .number(2, high >> 16)
                        .number(2, high)
                        .number(8, Long.reverseBytes(((UUID) value).getLeastSignificantBits()));
            }
            case DATETIME -> {
                LocalDateTime time = (LocalDateTime) value;
                yield out.number(4, DAYS.between(Decoder.DATETIME_EPOCH, time.toLocalDate()))
                        .number(4, Math.round((double) time.toLocalTime().toNanoOfDay() * 3e-7));
            }
            case DATE -> date((LocalDate) value, out);
            case TIME -> time(type, (LocalTime) value, out);
            case DATETIME2 -> timestamp(type, (LocalDateTime) value, out);
            case DATETIMEOFFSET -> {
                OffsetDateTime time = (OffsetDateTime) value;
                yield timestamp(type, time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime(), out)
                        .number(2, time.getOffset().getTotalSeconds() / 60);
            }
            case CHAR, VARCHAR -> out.bytes(((String) value).getBytes(SqlType.CODE_PAGE));
            case NCHAR, NVARCHAR -> out.bytes(((String) value).getBytes(UTF_16LE));
            case VARBINARY -> out.bytes((byte[]) value);
        };
    }

    private static TdsOutput date(LocalDate date, TdsOutput out) {
        return out.number(3, DAYS.between(Decoder.FIRST_DAY, date));
    }

    private static TdsOutput time(SqlType type, LocalTime time, TdsOutput out) {
        return out.number(Decoder.timeWidth(type), time.toNanoOfDay() / Decoder.nanosPerUnit(type));
    }

    private static TdsOutput timestamp(SqlType type, LocalDateTime time, TdsOutput out) {
        return date(time.toLocalDate(), time(type, time.toLocalTime(), out));
    }
}
