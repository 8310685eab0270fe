package dev.tributary.testing.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.tributary.testing.tds.SqlType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.apache.commons.lang3.ArrayUtils;

/** Reads the types and values of parameters and bulk rows (MS-TDS 2.2.5). */
final class Decoder {
    static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
    static final LocalDate DATETIME_EPOCH = LocalDate.of(1900, 1, 1);

    private Decoder() {}

    static SqlType type(TdsInput in) {
        int code = in.count(1);
        Kind kind = Arrays.stream(Kind.values())
                .filter(each -> each.code == code && (each.width == 0 || each.width == in.peek()))
                .findFirst()
                .orElseThrow(() -> new NotUnderstood("the TDS type " + Integer.toHexString(code)));
        SqlType bare = new SqlType(kind, 0, 0);
        if (bare.isLong()) {
            int bytes = (short) in.count(2);
            in.bytes(bare.isText() ? Encoder.COLLATION.length : 0);
            return new SqlType(kind, bytes == SqlType.MAX || !bare.isUnicode() ? bytes : bytes / 2, 0);
        }
        return switch (kind) {
            case DATE -> bare;
            case TIME, DATETIME2, DATETIMEOFFSET -> new SqlType(kind, 0, in.count(1));
            case DECIMAL, NUMERIC -> {
                in.count(1);
                yield new SqlType(kind, in.count(1), in.count(1));
            }
            default -> new SqlType(kind, in.count(1), 0);
        };
    }

    static Object value(SqlType type, TdsInput in) {
        byte[] bytes = type.size() == SqlType.MAX ? chunks(in) : counted(type.isLong(), in);
        return bytes == null ? null : decode(type, bytes);
    }

    private static byte[] counted(boolean isLong, TdsInput in) {
        int length = in.count(isLong ? 2 : 1);
        return length == (isLong ? 0xFFFF : 0) ? null : in.bytes(length);
    }

    private static byte[] chunks(TdsInput in) {
        if (in.number(8) == -1) {
            return null;
        }
        TdsOutput whole = new TdsOutput();
        for (int length = in.count(4); length > 0; length = in.count(4)) {
            whole.bytes(in.bytes(length));
        }
        return whole.toBytes();
    }

    private static Object decode(SqlType type, byte[] bytes) {
        TdsInput in = new TdsInput(bytes);
        return switch (type.kind()) {
            case BIT -> bytes[0] != 0;
            case TINYINT, INT -> in.count(bytes.length);
            case SMALLINT -> (int) (short) in.count(2);
            case BIGINT -> in.number(8);
            case REAL -> Float.intBitsToFloat(in.count(4));
            case FLOAT -> Double.longBitsToDouble(in.number(8));
            case MONEY -> BigDecimal.valueOf(in.number(4) << 32 | in.number(4), 4);
            case DECIMAL, NUMERIC -> {
                int sign = in.count(1) == 0 ? -1 : 1;
                byte[] digits = in.bytes(in.remaining());
                ArrayUtils.reverse(digits);
                yield new BigDecimal(new BigInteger(sign, digits), type.scale());
            }
            case UNIQUEIDENTIFIER ->
                new UUID(in.number(4) << 32 | in.number(2) << 16 | in.number(2), Long.reverseBytes(in.number(8)));
            case DATETIME ->
                DATETIME_EPOCH.plusDays(in.count(4)).atStartOfDay().plusNanos(SqlType.nanosOf(in.count(4)));
            case DATE -> FIRST_DAY.plusDays(in.count(3));
            case TIME -> time(type, in);
            case DATETIME2 -> timestamp(type, in);
            case DATETIMEOFFSET ->
                timestamp(type, in)
                        .atOffset(ZoneOffset.UTC)
                        .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(60 * (short) in.count(2)));
            case CHAR, VARCHAR -> new String(bytes, SqlType.CODE_PAGE);
            case NCHAR, NVARCHAR -> new String(bytes, UTF_16LE);
            case VARBINARY -> bytes;
        };
    }

    private static LocalTime time(SqlType type, TdsInput in) {
        return LocalTime.ofNanoOfDay(in.number(timeWidth(type)) * nanosPerUnit(type));
    }

    private static LocalDateTime timestamp(SqlType type, TdsInput in) {
        return time(type, in).atDate(FIRST_DAY.plusDays(in.count(3)));
    }

    static int timeWidth(SqlType type) {
        return type.scale() <= 2 ? 3 : type.scale() <= 4 ? 4 : 5;
    }

    static long nanosPerUnit(SqlType type) {
        return BigInteger.TEN.pow(9 - type.scale()).longValue();
    }
}
