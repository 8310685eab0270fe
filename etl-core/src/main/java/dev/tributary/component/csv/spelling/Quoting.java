package dev.tributary.component.csv.spelling;

import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;
import dev.tributary.diagnostic.Mistake;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a file keeps the delimiters and line ends within its values from counting as such.
 *
 * @param isDeclared whether the package names the quote, and so vouches for it
 * @param encoding that of the bytes which an escape gives by number
 */
public record Quoting(Quote quote, boolean isDeclared, Escape escape, Charset encoding) {
    /** An export with escapes has no quotes unless it was asked for them. */
    public static Quoting of(@Nullable Quote quote, @Nullable Escape escape, Charset encoding) {
        Escape escapes = Objects.requireNonNullElse(escape, Escape.NONE);
        Quote usual = Quote.parse(escapes == Escape.NONE ? "\"" : "none");
        return new Quoting(Objects.requireNonNullElse(quote, usual), quote != null, escapes, encoding);
    }

    public boolean hasEscapes() {
        return escape != Escape.NONE;
    }

    /** Refuses attributes that could not be told from each other. */
    public void checkAgainst(@Nullable Separator delimiter, @Nullable Separator rowDelimiter) {
        for (Separator separator : Arrays.asList(delimiter, rowDelimiter)) {
            if (separator != null && quote.exists() && separator.text().indexOf(quote.character()) >= 0) {
                throw new Mistake(
                        "the delimiter " + separator + " holds the quote. Change one, or set quote=\"none\".");
            }
            if (separator != null && hasEscapes() && separator.text().matches("(?s)[\\p{Alnum}.].*|.*\\\\.*")) {
                throw new Mistake("the delimiter " + separator
                        + " could not be told from an escape. Change it, or remove escape.");
            }
        }
        if (delimiter != null && RowEnds.of(rowDelimiter).lengthAt(delimiter.utf8(), 0, delimiter.utf8().length) > 0) {
            throw new Mistake("the delimiter " + delimiter + " would end the row. Change it or row-delimiter.");
        }
        if (quote.exists() && (escape == Escape.POSTGRESQL || (hasEscapes() && quote.character() == '\\'))) {
            throw new Mistake(
                    "a file with these escapes has no such quotes. Remove quote, or remove escape if it is CSV.");
        }
    }
}
