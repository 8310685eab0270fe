package dev.tributary.component.errors;

import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Node;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The attributes that govern row errors. */
public record ErrorOptions(
        @Doc("What a row error does: stop the run, send the row to the `error` output, or give NULL for the bad value.")
        @Default("fail")
        OnError onError,

        @Doc("The most row errors to allow: a count, or a percentage of the rows such as `2%`.") @Nullable
        Ceiling maxErrors) {

    /** The name of the error output. */
    public static final String OUTPUT = "error";

    /** The columns that every error output has. */
    public static final List<Column> COLUMNS = List.of(
            new Column("error_code", Type.STRING, true),
            new Column("error_column", Type.STRING),
            new Column("error_message", Type.STRING, true));

    /** What becomes of a row with an error. */
    public enum OnError {
        FAIL,
        REDIRECT,
        IGNORE
    }

    /** The value of {@code max-errors}. */
    public record Ceiling(BigDecimal limit, boolean isPercentage) implements Serializable {
        public static Ceiling parse(String text) {
            Matcher parts = Pattern.compile("(\\d{1,18})|((?:100|\\d{1,2})(?:\\.\\d{1,9})?) ?%")
                    .matcher(text.strip());
            if (!parts.matches()) {
                throw new Mistake("that is neither a count nor a percentage. Write it like 100 or 2.5%.");
            }
            boolean isPercentage = parts.group(1) == null;
            return new Ceiling(new BigDecimal(parts.group(isPercentage ? 2 : 1)), isPercentage);
        }

        boolean isPassedBy(long errors, long rows) {
            BigDecimal allowed =
                    isPercentage ? limit.multiply(BigDecimal.valueOf(rows)).movePointLeft(2) : limit;
            return BigDecimal.valueOf(errors).compareTo(allowed) > 0;
        }

        @Override
        public String toString() {
            return limit + (isPercentage ? "%" : "");
        }
    }

    public ErrorOptions {
        if (maxErrors != null && onError == OnError.FAIL) {
            throw new Mistake(
                    "max-errors does nothing while the first error stops the run. Set on-error=\"redirect\", or remove it.");
        }
    }

    /** Whether there is an error output. */
    public boolean redirects() {
        return onError == OnError.REDIRECT;
    }

    /** Adds a transform's or a destination's error output, if it has one: the input row and what went wrong. */
    public Node.Builder addOutput(Node.Builder node, Schema input, Ordering ordering) {
        return redirects() ? node.producing(OUTPUT, input.plus(COLUMNS), ordering) : node;
    }
}
