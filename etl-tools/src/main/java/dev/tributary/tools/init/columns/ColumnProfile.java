package dev.tributary.tools.init.columns;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at every value of a column as text, and chooses a type that holds them all unchanged. */
public final class ColumnProfile {
    /** A sheet's numbers with more places than this are measurements or quotients, not amounts. */
    private static final int MOST_PLACES = 6;

    private final TextStyle style;
    private final DotDoubt dots;
    private final boolean isTyped;
    private final TypeCandidate whole;
    private final TypeCandidate floating;
    private final TypeCandidate date;
    private final TypeCandidate timestamp;
    private final List<TypeCandidate> candidates = new ArrayList<>();
    private @Nullable TypeCandidate decimal;
    private int mostPlaces;
    private int mostWholeDigits;
    private boolean hasLetters;
    private boolean hasBareDigits;
    private boolean hasTime;
    private boolean showsAPoint;
    private @Nullable String mayBeGrouped;

    /** The values that are digits with a zero in front. */
    public long paddedNumbers;

    /** A value that begins with a plus or a needless zero, if there is one. */
    @Nullable
    public String code;

    /** {@code isTyped} is for a source such as a sheet, where a number has no spelling of its own. */
    public ColumnProfile(DotDoubt dots, boolean isTyped) {
        this.isTyped = isTyped;
        this.dots = dots;
        style = TextStyle.PLAIN.with(dots == DotDoubt.ALL ? dots : DotDoubt.NONE);
        whole = start(Type.INT64, false);
        floating = start(Type.FLOAT64, false);
        date = start(Type.DATE, true);
        timestamp = start(Type.TIMESTAMP, true);
        Stream.of(Type.TIMESTAMPTZ, Type.TIME, Type.BOOLEAN, Type.UUID).forEach(type -> start(type, false));
    }

    private TypeCandidate start(Type type, boolean mayRespell) {
        TypeCandidate candidate = new TypeCandidate(type, style, mayRespell);
        candidates.add(candidate);
        return candidate;
    }

    public void add(Vector text) {
        for (int row = 0; row < text.size(); row++) {
            if (!text.isNull(row)) {
                measure(text, row);
            }
        }
        candidates.forEach(candidate -> candidate.add(text));
    }

    private void measure(Vector text, int row) {
        byte[] bytes = text.bytes();
        long bare = Blanks.strip(bytes, text.getLong(row));
        int from = Vector.startOf(bare);
        int end = from + Vector.lengthOf(bare);
        if (from == end) {
            return;
        }
        int point = end;
        int digits = 0;
        for (int at = from; at < end; at++) {
            point = bytes[at] == '.' || bytes[at] == ',' ? at : point;
            digits += Character.isDigit(bytes[at]) ? 1 : 0;
            hasLetters |= bytes[at] > '9';
            hasTime |= bytes[at] == ':';
        }
        int places = Math.max(0, end - point - 1);
        mostPlaces = Math.max(mostPlaces, places);
        mostWholeDigits = Math.max(mostWholeDigits, digits - places);
        hasBareDigits |= digits == end - from;
        if (dots == DotDoubt.FEWER_PLACES
                && point < end
                && floating.readsAll()
                && (!showsAPoint || mayBeGrouped == null)) {
            String number = text.getString(row).strip();
            showsAPoint |= DotDoubt.showsAPoint(number);
            mayBeGrouped = DotDoubt.mayBeGrouped(number) ? number : mayBeGrouped;
        }
        paddedNumbers += digits == end - from && digits > 1 && bytes[from] == '0' ? 1 : 0;
        if (code == null
                && end - from > 1
                && (bytes[from] == '0' || bytes[from] == '+')
                && Character.isDigit(bytes[from + 1])) {
            code = text.getString(row);
        }
        if (decimal == null) {
            // Only a column with the same places throughout comes out of a decimal unchanged.
            decimal = start(Type.decimal(Type.LONG_DIGITS, Math.min(places, Type.LONG_DIGITS)), false);
        }
    }

    /** Whether a source would ask what its dots are, even if other values show that. */
    public boolean hasDoubtfulDots() {
        return mayBeGrouped != null;
    }

    public DraftColumn choose(DraftColumn field) {
        TypeCandidate decimal = this.decimal;
        if (decimal == null) {
            return field.as(Type.STRING, "It has no values, so its type is not known.");
        }
        if (mayBeGrouped != null && !showsAPoint && floating.readsAll()) {
            return field.as(Type.STRING, TypeCandidate.adviceOnCountry(mayBeGrouped, widestDecimal()));
        }
        if (whole.keepsAll()) {
            return field.as(Type.INT64, null);
        }
        if (decimal.keepsAll()) {
            return field.as(decimal.type, null);
        }
        if (floating.keepsAll() && !hasLetters && mostPlaces > 0) {
            return isTyped && mostPlaces <= MOST_PLACES && mostWholeDigits + mostPlaces <= Type.MOST_DIGITS
                    ? field.as(widestDecimal(), null)
                    : field.as(
                            Type.FLOAT64,
                            "For exact sums set type=\"" + widestDecimal() + "\", which pads the fraction with zeros.");
        }
        Stream<TypeCandidate> unchanged =
                candidates.stream().filter(candidate -> candidate != floating && candidate.keepsAll());
        Stream<TypeCandidate> respelt =
                Stream.of(hasTime ? timestamp : date).filter(candidate -> candidate.readsAll() && !hasBareDigits);
        return Stream.concat(unchanged, respelt)
                .findFirst()
                .map(candidate -> field.as(candidate.type, null))
                .orElseGet(() -> field.as(Type.STRING, advice(decimal)));
    }

    private @Nullable String advice(TypeCandidate firstDecimal) {
        if (code != null && !hasLetters && floating.readsAll()) {
            return "Text, since " + Wording.quoted(code) + " would not stay the same as a number.";
        }
        if (mostPlaces > 0 && !hasLetters && floating.readsAll()) {
            return "Text, since as numbers some values would be written in another way. If that is fine, set type=\""
                    + widestDecimal() + "\".";
        }
        return Stream.concat(
                        Stream.of(mostPlaces > 0 ? firstDecimal : whole),
                        candidates.stream()
                                .filter(candidate -> candidate != floating
                                        && !candidate.type.isExactNumber()
                                        && candidate != (hasTime ? date : timestamp)))
                .sorted(Comparator.comparing(candidate -> !candidate.ambiguous))
                .flatMap(candidate -> Stream.ofNullable(candidate.advice()))
                .findFirst()
                .map(advice -> advice.replace("\"" + firstDecimal.type + "\"", "\"" + widestDecimal() + "\""))
                .orElse(null);
    }

    private Type widestDecimal() {
        int digits = mostWholeDigits + mostPlaces <= Type.LONG_DIGITS ? Type.LONG_DIGITS : Type.MOST_DIGITS;
        return Type.decimal(digits, Math.min(mostPlaces, digits));
    }
}
