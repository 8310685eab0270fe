package dev.tributary.jdbc.dialect.postgresql;

import dev.tributary.data.Batch;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Saves the server from parsing, which is a third of its work. It knows only the commonest types. */
final class BinaryCopy extends PostgresCopy {
    /** The signature, no flags and no extension. */
    private static final String HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0";

    private static final int DAYS_TO_2000 = 10_957;
    private static final long TICKS_PER_MICROSECOND = Ticks.PER_SECOND / 1_000_000;
    private static final int GROUP_DIGITS = 4;
    private static final int GROUP = 10_000;
    private static final int NEGATIVE = 0x4000;
    /** A length, and a numeric's header with its six groups. */
    private static final int LONGEST_FIXED = 24;

    private final Layout[] layouts;
    private final int[] scales;

    private enum Layout {
        BOOL,
        INT2,
        INT4,
        INT8,
        FLOAT4,
        NUMERIC,
        DATE,
        TIME,
        TIMESTAMP,
        BYTES
    }

    BinaryCopy(TableRules rules, List<Target> targets) {
        super(rules, targets, "binary", HEADER);
        layouts = targets.stream().map(BinaryCopy::layoutOf).toArray(Layout[]::new);
        scales = targets.stream().mapToInt(target -> target.type().scale()).toArray();
    }

    static boolean knowsAll(List<Target> targets) {
        return targets.stream().allMatch(target -> layoutOf(target) != null);
    }

    private static @Nullable Layout layoutOf(Target target) {
        return switch (target.column().typeName()) {
            case "bool" -> Layout.BOOL;
            case "int2", "smallserial" -> Layout.INT2;
            case "int4", "serial" -> Layout.INT4;
            case "int8", "bigserial", "float8" -> Layout.INT8;
            case "float4" -> Layout.FLOAT4;
            case "numeric" ->
                target.type().kind() == Kind.DECIMAL && !target.type().isWideDecimal() ? Layout.NUMERIC : null;
            case "date" -> Layout.DATE;
            case "time" -> Layout.TIME;
            case "timestamp", "timestamptz" -> Layout.TIMESTAMP;
            case "text", "varchar", "bpchar", "bytea", "uuid" -> Layout.BYTES;
            default -> null;
        };
    }

    @Override
    long mostBytes(Batch rows) {
        return rows.valueBytes() + (long) rows.size() * (Short.BYTES + LONGEST_FIXED * layouts.length);
    }

    @Override
    int write(Batch rows, int row, byte[] out, int start) {
        int at = put(layouts.length, Short.BYTES, out, start);
        for (int column = 0; column < layouts.length; column++) {
            Vector values = rows.column(column);
            at = values.isNull(row) ? put(-1, Integer.BYTES, out, at) : writeValue(column, values, row, out, at);
        }
        return at;
    }

    private int writeValue(int column, Vector values, int row, byte[] out, int at) {
        long value = values.getLong(row);
        return switch (layouts[column]) {
            case BOOL -> putField(value, 1, out, at);
            case INT2 -> putField(value, Short.BYTES, out, at);
            case INT4 -> putField(value, Integer.BYTES, out, at);
            case INT8 -> putField(value, Long.BYTES, out, at);
            case FLOAT4 -> putField(Float.floatToIntBits((float) values.getDouble(row)), Float.BYTES, out, at);
            case NUMERIC -> putNumeric(value, scales[column], out, at);
            case DATE -> putField(value - DAYS_TO_2000, Integer.BYTES, out, at);
            case TIME -> putField(value / TICKS_PER_MICROSECOND, Long.BYTES, out, at);
            case TIMESTAMP ->
                putField((value - DAYS_TO_2000 * Ticks.PER_DAY) / TICKS_PER_MICROSECOND, Long.BYTES, out, at);
            case BYTES -> {
                int from = put(values.length(row), Integer.BYTES, out, at);
                Words.copy(values.bytes(), values.start(row), out, from, values.length(row));
                yield from + values.length(row);
            }
        };
    }

    /** A numeric is groups of four digits on either side of the point, after their count, the first's weight, the sign and the scale. */
    private static int putNumeric(long unscaled, int scale, byte[] out, int start) {
        int oddPlaces = scale % GROUP_DIGITS;
        long rest = Math.abs(unscaled) / ExactNumbers.powerOfTen(oddPlaces);
        long last = Math.abs(unscaled)
                % ExactNumbers.powerOfTen(oddPlaces)
                * ExactNumbers.powerOfTen(GROUP_DIGITS - oddPlaces);
        int groups = 0;
        for (long left = rest; left > 0; left /= GROUP) {
            groups++;
        }
        int at = put(Long.BYTES + Short.BYTES * (groups + 1L), Integer.BYTES, out, start);
        at = put(groups + 1L, Short.BYTES, out, at);
        at = put(groups - scale / GROUP_DIGITS - 1L, Short.BYTES, out, at);
        at = put(unscaled < 0 ? NEGATIVE : 0, Short.BYTES, out, at);
        at = put(scale, Short.BYTES, out, at);
        for (int group = groups - 1; group >= 0; group--, rest /= GROUP) {
            out[at + Short.BYTES * group] = (byte) (rest % GROUP >> Byte.SIZE);
            out[at + Short.BYTES * group + 1] = (byte) (rest % GROUP);
        }
        return put(last, Short.BYTES, out, at + Short.BYTES * groups);
    }

    private static int putField(long value, int bytes, byte[] out, int at) {
        return put(value, bytes, out, put(bytes, Integer.BYTES, out, at));
    }

    private static int put(long value, int bytes, byte[] out, int at) {
        Words.putBigEndian(out, at, value << (Long.SIZE - Byte.SIZE * bytes));
        return at + bytes;
    }
}
