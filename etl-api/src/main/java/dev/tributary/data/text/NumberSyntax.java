package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers. Separators that differ between countries are read only under a locale or a format. */
final class NumberSyntax implements Syntax {
    /** Longer text is no number of ours, and BigDecimal would take quadratic time to say so. */
    private static final int LONGEST = 1100;

    private static final Pattern PLAIN = Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d{1,9})?");

    private static final Pattern SOME_COUNTRY = Pattern.compile(
            "[+-]?(?:\\d*,\\d+|\\d{1,3}([,.' ])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d+)?)(?:[eE][+-]?\\d{1,9})?");
    private static final Pattern GROUPED = Pattern.compile("[+-]?\\d{1,3}([,.' ])(?:\\d{2,3}\\1)*\\d{3}(?:[eE].*)?");

    private final Type type;
    private final TextStyle style;
    private final char point;
    private final String group;
    private final Pattern local;
    private final @Nullable DecimalFormat pattern;

    NumberSyntax(Type type, TextStyle style) {
        this.type = type;
        this.style = style;
        if (style.locale() == null && style.format() == null) {
            point = '.';
            group = ",";
            local = PLAIN;
            pattern = null;
            return;
        }
        DecimalFormatSymbols symbols =
                DecimalFormatSymbols.getInstance(Objects.requireNonNullElse(style.locale(), Locale.ROOT));
        point = symbols.getDecimalSeparator();
        group = unify(String.valueOf(symbols.getGroupingSeparator()));
        // Groups must be whole, or a German "1.5" would be read as 15. India has groups of two.
        local = Pattern.compile(
                "[+-]?(?=P?\\d)(?:[1-9]\\d{0,2}(?:G\\d{2,3})*G\\d{3}|\\d*)(?:P\\d*)?(?:[eE][+-]?\\d{1,9})?"
                        .replace("P", Pattern.quote(String.valueOf(point)))
                        .replace("G", Pattern.quote(group)));
        pattern = style.format() == null ? null : compile(style.format(), symbols);
    }

    Scanner scanner() {
        return type.isWideDecimal() ? longScanner() : shortScanner();
    }

    private Scanner shortScanner() {
        return isScanned() ? NumberScanner.of(type, point, style.doubtsDots()) : Scanner.NONE;
    }

    Scanner longScanner() {
        boolean hasGroups =
                (pattern == null ? style.locale() != null : pattern.isGroupingUsed()) && group.charAt(0) < 0x80;
        byte separator = hasGroups ? (byte) group.charAt(0) : LongNumberScanner.NO_GROUPS;
        return isScanned() ? new LongNumberScanner(type, shortScanner(), (byte) point, separator, style) : Scanner.NONE;
    }

    /** A format of digits and separators alone reads what its locale does. */
    private boolean isScanned() {
        String format = style.format();
        return (point == '.' || point == ',') && (format == null || format.matches("[#0,]*(\\.[#0]*)?"));
    }

    @Override
    public Object read(String written) throws BadValue {
        if (written.length() > LONGEST) {
            throw Values.notA(type);
        }
        String text = unify(written);
        if (pattern != null) {
            Number number = readByPattern(text, pattern);
            String digits = digitsOf(text, pattern);
            return style.dots().covers(type, digits) ? inAnyCountry(digits) : keepingSign(number, text);
        }
        if (local.matcher(text).matches()) {
            if (style.dots().covers(type, text)) {
                return inAnyCountry(text);
            }
            return keepingSign(new BigDecimal(text.replace(group, "").replace(point, '.')), text);
        }
        if (style.locale() != null) {
            return readSpecial(text, " as " + style.locale().toLanguageTag() + " writes it");
        }
        if (SOME_COUNTRY.matcher(text).matches()) {
            return inAnyCountry(text);
        }
        return readSpecial(text, "");
    }

    private static Undecided inAnyCountry(String text) {
        List<BigDecimal> readings = new ArrayList<>();
        if (GROUPED.matcher(text).matches()) {
            readings.add(new BigDecimal(text.replaceAll("[,.' ]", "")));
        }
        int last = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
        if (last >= 0 && text.indexOf(text.charAt(last)) == last) {
            readings.add(
                    new BigDecimal(text.substring(0, last).replaceAll("[,.' ]", "") + "." + text.substring(last + 1)));
        }
        return Undecided.byCountry(readings);
    }

    /** BigDecimal has no negative zero. */
    private Number keepingSign(Number number, String text) {
        boolean isZero = number instanceof BigDecimal exact && exact.signum() == 0;
        return type.kind() == Type.Kind.FLOAT64 && isZero && text.startsWith("-") ? (Number) (-0.0) : number;
    }

    private Double readSpecial(String text, String manner) throws BadValue {
        return switch (type.kind() == Type.Kind.FLOAT64 ? text.toLowerCase(Locale.ROOT) : "") {
            case "nan" -> Double.NaN;
            case "infinity", "+infinity", "inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> throw new BadValue(ErrorCode.CONVERSION, "is not " + type.withArticle() + manner);
        };
    }

    private Number readByPattern(String text, DecimalFormat shared) throws BadValue {
        ParsePosition end = new ParsePosition(0);
        // DecimalFormat skips group separators wherever they stand, so the digits are checked here.
        Number number = local.matcher(digitsOf(text, shared)).matches()
                ? ((DecimalFormat) shared.clone()).parse(text, end)
                : null;
        if (number == null || end.getIndex() < text.length()) {
            throw new BadValue(ErrorCode.CONVERSION, "does not have the format \"" + style.format() + "\"");
        }
        return number;
    }

    private static String digitsOf(String text, DecimalFormat format) {
        String prefix = format.getNegativePrefix();
        String suffix = format.getNegativeSuffix();
        if (!text.startsWith(prefix) || !text.endsWith(suffix)) {
            prefix = format.getPositivePrefix();
            suffix = format.getPositiveSuffix();
        }
        int end = text.length() - suffix.length();
        return end < prefix.length() ? "" : text.substring(prefix.length(), end);
    }

    private DecimalFormat compile(String format, DecimalFormatSymbols symbols) {
        symbols.setGroupingSeparator(group.charAt(0));
        symbols.setMinusSign('-');
        try {
            if (format.contains("0") || format.contains("#")) {
                DecimalFormat compiled = new DecimalFormat(unify(format), symbols);
                compiled.setParseBigDecimal(true);
                return compiled;
            }
        } catch (IllegalArgumentException malformed) {
            throw notAFormat(format);
        }
        throw notAFormat(format);
    }

    private static Mistake notAFormat(String format) {
        return new Mistake("\"" + format
                + "\" is not a number format. Write it like #,##0.00, and set locale for other separators.");
    }

    /** Typographic spaces, apostrophes and minus signs mean the same as the ones on a keyboard. */
    private static String unify(String text) {
        return text.replace('\u00A0', ' ')
                .replace('\u202F', ' ')
                .replace('\u2019', '\'')
                .replace('\u2212', '-');
    }
}
