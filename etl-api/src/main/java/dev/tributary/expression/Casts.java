package dev.tributary.expression;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.PatternFormatter;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The conversions of {@code cast}, {@code <convert>} and a declared type. Nothing is cut or rounded. */
final class Casts {
    private Casts() {}

    static Term exact(Site site, Term value, Type to, TextStyle style) {
        Type from = value.type;
        if (Constant.isUntyped(value)) {
            return Constant.nullOf(to);
        }
        if (style.format() != null && from.isText() == to.isText()) {
            throw site.mistake("a format is for converting to or from text, and this is " + from.withArticle() + " to "
                    + to.withArticle() + ". Remove it, or change the type.");
        }
        if (from.equals(to)) {
            return value;
        }
        if (from.isText()) {
            Term read = read(site, value, to, site.placing(() -> new TextParser(to, style)));
            return to.isText() ? site.fold(new Lossless(to, read, value)) : read;
        }
        if (to.isText()) {
            return exact(site, write(site, value, style), to, TextStyle.PLAIN);
        }
        if (from.isExactNumber() && to.isExactNumber()) {
            boolean sameLongs = from.equals(Type.INT32) && to.equals(Type.INT64);
            return site.fold(
                    new Lossless(to, sameLongs ? value : number(site, value, to, RoundingMode.UNNECESSARY), value));
        }
        if (from.isNumber() && to.isNumber()) {
            return number(site, value, to, RoundingMode.UNNECESSARY);
        }
        if (from.equals(Type.BOOLEAN) && to.isNumber()) {
            return exact(site, site.compute(Type.INT32, row -> row.give(row.held(0)), value), to, style);
        }
        if (from.isNumber() && to.equals(Type.BOOLEAN)) {
            return site.compute(to, row -> zeroOrOne(row, from), value);
        }
        if (Types.isMoment(from) && to.isTemporal()) {
            return TimeCasts.convert(site, value, to, false);
        }
        throw site.mistake(from.withArticle() + " cannot become " + to.withArticle()
                + ". Choose another type, or go by way of a string.");
    }

    /** The style that a format and a locale ask for, where a bare null is none. Null if one has no value. */
    static @Nullable TextStyle style(Site site, Term format, Term locale) {
        String pattern = site.fixedText(format, "a format");
        String tag = site.fixedText(locale, "a locale");
        if ((pattern == null && !Constant.isUntyped(format)) || (tag == null && !Constant.isUntyped(locale))) {
            return null;
        }
        return tag == null
                ? site.context().style().withFormat(pattern)
                : TextStyle.of(
                                site.placing(() -> locale(tag)),
                                site.context().style().zones())
                        .withFormat(pattern);
    }

    /** What a function gives when the pattern that it needs is NULL, or not known yet. */
    static Term withoutFormat(Type type) {
        return new Constant(type, true, Vector.allNull(1), false);
    }

    static Term number(Site site, Term value, Type to, RoundingMode mode) {
        int scale = value.type.scale();
        if (value.type.equals(to)) {
            return value;
        }
        if (to.equals(Type.FLOAT64)) {
            return FloatCasts.of(
                    site, value, mode == RoundingMode.UNNECESSARY ? FloatCasts.Kept.ALL : FloatCasts.Kept.NONE);
        }
        if (value.type.equals(Type.FLOAT64)) {
            return site.compute(
                    to,
                    row -> {
                        double real = row.real(0);
                        if (!row.tryGive(Unscaled.ofReal(real, to.scale(), mode))) {
                            row.giveValue(
                                    Double.isFinite(real)
                                            ? rounded(ExactNumbers.shortest(real), to, mode)
                                            : row.value(0));
                        }
                    },
                    value);
        }
        int places = to.scale() - scale;
        LongArithmetic.Loop loop = (values, same, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Unscaled.rescale(values.getLong(row), places, mode);
            }
        };
        Kernel general = row -> {
            if (!row.tryGive(row.wide(0).rescale(places, mode))) {
                row.giveValue(rounded(row.decimal(0), to, mode));
            }
        };
        return LongArithmetic.of(site, to, loop, general, value);
    }

    static BigDecimal rounded(BigDecimal value, Type to, RoundingMode mode) {
        if (mode == RoundingMode.UNNECESSARY || value.scale() <= to.scale()) {
            return value;
        }
        // Changing the scale of 1E-999999999 would take for ever.
        return value.precision() - value.scale() < -Type.MOST_DIGITS
                ? BigDecimal.ZERO
                : value.setScale(to.scale(), mode);
    }

    /** Any value as text. */
    static Term write(Site site, Term value, TextStyle style) {
        if (value.type.isText()) {
            return value;
        }
        UnaryOperator<Vector> formatter = style.format() == null
                ? TextFormatter.of(value.type)::format
                : site.placing(() -> new PatternFormatter(value.type, style))::format;
        return site.fold(new Mapping(Type.STRING, value.mayBeNull, value, (values, rows) -> formatter.apply(values)));
    }

    private static Term read(Site site, Term text, Type to, TextParser parser) {
        return site.fold(new Mapping(to, text.mayBeNull || !to.isText(), text, (values, rows) -> {
            List<RowFault> faults = new ArrayList<>();
            Vector parsed = parser.parse(values, RowFault.WHOLE_ROW, faults);
            for (RowFault fault : faults) {
                boolean hasTime = to.equals(Type.DATE) && fault.code() == ErrorCode.TRUNCATION;
                rows.fail(
                        fault.row(),
                        fault.code(),
                        hasTime ? fault.message() + TimeCasts.TO_DROP_THE_TIME : fault.message());
            }
            return parsed;
        }));
    }

    private static void zeroOrOne(Cursor row, Type from) throws BadValue {
        boolean isExact = from.isExactNumber();
        boolean isOne = isExact ? row.decimal(0).compareTo(BigDecimal.ONE) == 0 : row.real(0) == 1;
        if (!isOne && (isExact ? row.unscaled(0) != 0 : row.real(0) != 0)) {
            throw new BadValue(ErrorCode.CONVERSION, "is neither 0 nor 1, so it is not a boolean");
        }
        row.give(isOne);
    }

    private static Locale locale(String tag) {
        Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
        if (!Arrays.asList(Locale.getAvailableLocales()).contains(locale) || locale.equals(Locale.ROOT)) {
            throw new Mistake(
                    "there is no locale " + Wording.quoted(tag) + ". Use a language tag such as en-GB or de-DE.");
        }
        return locale;
    }
}
