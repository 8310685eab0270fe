package dev.tributary.expression.check;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.text.PatternFormatter;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Ticks;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Wording;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.ExactOperation.Loop;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.eval.RowCursor;
import dev.tributary.expression.eval.Unscaled;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds the expressions that make the conversions of the {@link Conversion} table. */
public final class Casts {
    private static final String TO_DROP_THE_TIME = " (the expression (DT_DBDATE)x drops it)";

    /** The digits whose loss, in becoming a float, is a row error. */
    enum Kept {
        ALL,
        /** Where the fraction has been rounded already, or is about to be. */
        WHOLE,
        NONE
    }

    private Casts() {}

    /** That of {@code cast}, {@code <convert>} and a declared type. Nothing is cut or rounded. */
    public static Expression exact(CallSite site, Expression value, Type to, TextStyle style) {
        Type from = value.type();
        if (value.isUntyped()) {
            return Constant.nullOf(to);
        }
        if (style.format() != null && from.isText() == to.isText()) {
            throw site.mistake("a format is for converting to or from text, and this is " + from.withArticle() + " to "
                    + to.withArticle() + ". Remove it, or change the type.");
        }
        if (from.equals(to)) {
            return value;
        }
        String refusal = from.withArticle() + " cannot become " + to.withArticle();
        return switch (Conversion.between(from, to)) {
            case WIDEN, NARROW -> {
                boolean isHeldAlike = to.isText() || (from.equals(Type.INT32) && to.equals(Type.INT64));
                yield inOrderOf(
                        site, value, to, isHeldAlike ? value : rescale(site, value, to, RoundingMode.UNNECESSARY));
            }
            case PARSE -> {
                Expression parsed = parse(site, value, to, site.placing(() -> new TextParser(to, style)));
                yield to.isText() ? inOrderOf(site, value, to, parsed) : parsed;
            }
            case FORMAT -> exact(site, format(site, value, style), to, TextStyle.PLAIN);
            case EXACT_TO_FLOAT -> toFloat(site, value, Kept.ALL);
            case FLOAT_TO_EXACT -> fromFloat(site, value, to, RoundingMode.UNNECESSARY);
            case BOOLEAN_TO_NUMBER -> exact(site, site.simplify(value.as(Type.INT32, false, -1)), to, style);
            case NUMBER_TO_BOOLEAN -> site.compute(to, row -> zeroOrOne(row, from.isExactNumber()), value);
            case MIDNIGHT -> inOrderOf(site, value, to, midnight(site, value, to));
            case UTC ->
                throw site.mistake(
                        refusal + " as it is. Name the zone, with TO_ZONE(x, 'UTC') or FROM_ZONE(x, 'Europe/Berlin').");
            case TIME_OF_DAY -> throw site.mistake(refusal + " as it is. Write (DT_DBTIME2,7)x for its time of day.");
            case TODAY, UUID_BYTES, NONE ->
                throw site.mistake(refusal + ". Choose another type, or go by way of a string.");
        };
    }

    /** That of {@code try_cast}: NULL where it would fail. A value with two readings still stops the run. */
    public static Expression attempt(CallSite site, Expression value, Type to, TextStyle style) {
        if (value.isUntyped()) {
            return Constant.nullOf(to);
        }
        Expression conversion = exact(site, Expression.column(Schema.unnamed(List.of(value.type())), 0), to, style);
        return site.simplify(value.map(to, true, (values, faults) -> {
            Vector converted = conversion.evaluate(new Batch(values.size(), values), RowFault.WHOLE_ROW, faults);
            faults.removeIf(fault -> !fault.code().isAmbiguity());
            return converted;
        }));
    }

    /** For a conversion that keeps the order and equality of its source. */
    private static Expression inOrderOf(CallSite site, Expression source, Type to, Expression converted) {
        return site.simplify(converted.as(to, converted.isRounded(), source.orderedLike()));
    }

    /** The style that a format and a locale ask for, where a bare null is none. Null if one has no value. */
    public static @Nullable TextStyle style(CallSite site, Expression format, Expression locale) {
        String pattern = site.fixedText(format, "a format");
        String tag = site.fixedText(locale, "a locale");
        if ((pattern == null && !format.isUntyped()) || (tag == null && !locale.isUntyped())) {
            return null;
        }
        TextStyle usual = site.context().style();
        return (tag == null ? usual : TextStyle.of(locale(site, tag), usual.zones())).withFormat(pattern);
    }

    private static Locale locale(CallSite site, String tag) {
        Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
        if (!Arrays.asList(Locale.getAvailableLocales()).contains(locale) || locale.equals(Locale.ROOT)) {
            throw site.mistake(
                    "there is no locale " + Wording.quoted(tag) + ". Use a language tag such as en-GB or de-DE.");
        }
        return locale;
    }

    /** Any value as text. */
    public static Expression format(CallSite site, Expression value, TextStyle style) {
        if (value.type().isText()) {
            return value;
        }
        UnaryOperator<Vector> formatter = style.format() == null
                ? TextFormatter.of(value.type())::format
                : site.placing(() -> new PatternFormatter(value.type(), style))::format;
        return site.map(Type.STRING, value, (values, faults) -> formatter.apply(values));
    }

    private static Expression parse(CallSite site, Expression text, Type to, TextParser parser) {
        return site.simplify(text.map(to, text.mayBeNull() || !to.isText(), (values, faults) -> {
            Vector parsed = parser.parse(values, RowFault.WHOLE_ROW, faults);
            faults.replaceAll(fault -> to.equals(Type.DATE) && fault.code() == ErrorCode.TRUNCATION
                    ? new RowFault(fault.row(), fault.column(), fault.code(), fault.message() + TO_DROP_THE_TIME, null)
                    : fault);
            return parsed;
        }));
    }

    /** Between any two types of number, rounding half to even where places are lost. */
    public static Expression rounding(CallSite site, Expression value, Type to) {
        return switch (Conversion.between(value.type(), to)) {
            case EXACT_TO_FLOAT -> toFloat(site, value, Kept.NONE);
            case FLOAT_TO_EXACT -> fromFloat(site, value, to, RoundingMode.HALF_EVEN);
            default -> value.type().equals(to) ? value : rescale(site, value, to, RoundingMode.HALF_EVEN);
        };
    }

    /** To the places of an exact type; in the mode UNNECESSARY it is left for the type to refuse. */
    public static BigDecimal rounded(BigDecimal value, Type to, RoundingMode mode) {
        if (mode == RoundingMode.UNNECESSARY || value.scale() <= to.scale()) {
            return value;
        }
        // Changing the scale of 1E-999999999 would take for ever.
        return value.precision() - value.scale() < -Type.MOST_DIGITS
                ? BigDecimal.ZERO
                : value.setScale(to.scale(), mode);
    }

    private static Expression rescale(CallSite site, Expression value, Type to, RoundingMode mode) {
        int places = to.scale() - value.type().scale();
        Loop loop = (values, same, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Unscaled.rescale(values.getLong(row), places, mode);
            }
        };
        Kernel general =
                Kernel.exact(row -> row.wide(0).rescale(places, mode), row -> rounded(row.decimal(0), to, mode));
        return site.computeExact(to, loop, general, value);
    }

    private static Expression fromFloat(CallSite site, Expression value, Type to, RoundingMode mode) {
        Kernel kernel = row -> {
            double real = row.getDouble(0);
            if (!row.tryAppend(Unscaled.ofReal(real, to.scale(), mode))) {
                row.appendValue(Double.isFinite(real) ? rounded(ExactNumbers.shortest(real), to, mode) : row.value(0));
            }
        };
        return site.compute(to, kernel, value);
    }

    static Expression toFloat(CallSite site, Expression value, Kept wanted) {
        Type from = value.type();
        if (from.equals(Type.FLOAT64)) {
            return value;
        }
        Kept kept = wanted == Kept.ALL && value.isRounded() ? Kept.WHOLE : wanted;
        Kernel kernel = row -> {
            double nearest = Unscaled.nearestFloat(from, row.argument(0), row.index());
            boolean mayRound =
                    kept == Kept.NONE || (kept == Kept.WHOLE && Math.abs(nearest) < Unscaled.ALL_WHOLE_NUMBERS);
            if (!mayRound && !Unscaled.isKeptBy(nearest, from, row.argument(0), row.index())) {
                throw new BadValue(
                        ErrorCode.TRUNCATION,
                        "has more digits than a float64 holds (the expression (DT_R8)x rounds them)");
            }
            row.appendDouble(nearest);
        };
        return site.compute(Type.FLOAT64, kernel, value);
    }

    private static void zeroOrOne(RowCursor row, boolean isExact) throws BadValue {
        boolean isOne = isExact ? row.decimal(0).compareTo(BigDecimal.ONE) == 0 : row.getDouble(0) == 1;
        if (!isOne && (isExact ? row.unscaled(0) != 0 : row.getDouble(0) != 0)) {
            throw new BadValue(ErrorCode.CONVERSION, "is neither 0 nor 1, so it is not a boolean");
        }
        row.append(isOne);
    }

    /** Between any two types of date and time. It drops a date or a time of day, and takes a missing zone to be UTC. */
    public static Expression temporal(CallSite site, Expression value, Type to) {
        if (Conversion.between(value.type(), to) == Conversion.TODAY) {
            Expression started = site.variable(Context.RUN_STARTED);
            Kernel today =
                    row -> row.append(row.getLong(1) - Math.floorMod(row.getLong(1), Ticks.PER_DAY) + row.getLong(0));
            return temporal(site, site.compute(Type.TIMESTAMP, today, value, started), to);
        }
        long factor = value.type().equals(Type.DATE) ? Ticks.PER_DAY : 1;
        Kernel kernel = switch (to.kind()) {
            case TIME -> row -> row.append(Math.floorMod(row.getLong(0) * factor, Ticks.PER_DAY));
            case DATE -> row -> row.append(Math.floorDiv(row.getLong(0), Ticks.PER_DAY));
            default -> row -> row.append(row.getLong(0) * factor);
        };
        return value.type().equals(to) ? value : site.compute(to, kernel, value);
    }

    private static Expression midnight(CallSite site, Expression value, Type to) {
        Kernel wholeDay = row -> {
            if (row.getLong(0) % Ticks.PER_DAY != 0) {
                throw new BadValue(
                        ErrorCode.TRUNCATION, "has a time of day, which a date cannot hold" + TO_DROP_THE_TIME);
            }
            row.append(row.getLong(0) / Ticks.PER_DAY);
        };
        return to.equals(Type.DATE) ? site.compute(to, wholeDay, value) : temporal(site, value, to);
    }
}
