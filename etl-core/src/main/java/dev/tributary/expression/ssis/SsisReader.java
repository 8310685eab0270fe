package dev.tributary.expression.ssis;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.Ticks;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.check.Casts;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.Expression;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads text for a {@code (DT_...)} cast: as a source would, and then more loosely where that gave no value. */
final class SsisReader {
    private final Type type;
    private final TextParser parser;
    private final TextParser loose;

    private SsisReader(Type type, TextStyle style) {
        this.type = type;
        // The time of day that a date drops is more quickly read than refused.
        parser = new TextParser(type.equals(Type.DATE) ? Type.TIMESTAMP : type, style);
        loose = new TextParser(type.equals(Type.BOOLEAN) ? Type.INT64 : type, style);
    }

    static Expression read(CallSite site, Expression text, Type to) {
        TextStyle style = site.context().style().with(DotDoubt.NONE);
        if (style.locale() == null
                && to.isMoment()
                && text instanceof Constant constant
                && constant.isLiteral()
                && constant.vector().getString(0).matches("(?s) *\\d{1,2}/\\d{1,2}/\\d{4}.*")) {
            site.warn("this is read as month/day/year. Write it like 2024-01-31, or set locale.");
            style = TextStyle.of(Locale.US, style.zones());
        }
        return site.map(to, text, new SsisReader(to, style)::parse);
    }

    private Vector parse(Vector text, List<RowFault> faults) {
        Vector read = parser.parse(text, RowFault.WHOLE_ROW, new ArrayList<>());
        Vector parsed = type.equals(Type.DATE) ? daysOf(read) : read;
        if (!parsed.mayHaveNulls()) {
            return parsed;
        }
        VectorBuilder out = new VectorBuilder(text.size());
        for (int row = 0; row < text.size(); row++) {
            if (text.isNull(row) || !parsed.isNull(row)) {
                out.appendFrom(parsed, row);
                continue;
            }
            try {
                Values.append(type, loosely(text.getString(row)), out);
            } catch (BadValue fault) {
                out.appendNull();
                faults.add(RowFault.of(row, RowFault.WHOLE_ROW, text.getString(row), fault));
            }
        }
        return out.build();
    }

    private static Vector daysOf(Vector moments) {
        long[] days = new long[moments.size()];
        Arrays.setAll(days, row -> Math.floorDiv(moments.getLong(row), Ticks.PER_DAY));
        return moments.withValues(days);
    }

    private Object loosely(String text) throws BadValue {
        if (type.equals(Type.BOOLEAN)) {
            try {
                return ((Number) loose.readUnfitted(text)).doubleValue() != 0;
            } catch (BadValue notANumber) {
                throw Values.notA(type);
            }
        }
        // SSIS writes an offset such as -3:30 without its leading zero.
        Object value =
                loose.readUnfitted(type.isTemporal() ? text.replaceFirst("([+-])(\\d:\\d\\d) *$", "$10$2") : text);
        if (value instanceof BigDecimal number) {
            return type.isExactNumber() ? Casts.rounded(number, type, RoundingMode.HALF_EVEN) : Floats.nearest(number);
        }
        if (value instanceof OffsetDateTime zoned) {
            value = zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        } else if (value instanceof LocalDate date) {
            value = date.atStartOfDay();
        }
        if (!(value instanceof LocalDateTime moment)) {
            return value;
        }
        return switch (type.kind()) {
            case DATE -> moment.toLocalDate();
            case TIME -> moment.toLocalTime();
            case TIMESTAMPTZ -> moment.atOffset(ZoneOffset.UTC);
            default -> moment;
        };
    }
}
