package dev.tributary.component.errors;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import org.jspecify.annotations.Nullable;

/** {@link ErrorOptions} where a whole row is refused, which has no one value that could be made NULL. */
public record RefusalOptions(
        @Doc("What a row error does: stop the run, or send the row to the `error` output.") @Default("fail")
        OnRefusal onError,

        @Doc("The most row errors to allow: a count, or a percentage of the rows such as `2%`.")
        ErrorOptions.@Nullable Ceiling maxErrors) {
    /** What becomes of a refused row. */
    public enum OnRefusal {
        FAIL,
        REDIRECT
    }

    /** Throws a {@link Mistake} unless the options are among these. */
    public static void require(ErrorOptions errors) {
        if (errors.onError() == ErrorOptions.OnError.IGNORE) {
            throw new Mistake(
                    "on-error=\"ignore\" never covers a destination or a statement. Set on-error=\"redirect\", and drop the refused rows with <discard> if they do not matter.");
        }
    }
}
