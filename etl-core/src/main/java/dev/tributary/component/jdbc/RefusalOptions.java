package dev.tributary.component.jdbc;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import org.jspecify.annotations.Nullable;

/** {@link ErrorOptions} as a writer takes them: a refused row has no value that could be made NULL. */
public record RefusalOptions(
        @Doc("What a row error does: stop the run, or send the row to the `error` output.") @Default("fail")
        OnRefusal onError,

        @Doc("The most row errors to allow: a count, or a percentage of the rows such as `2%`.")
        ErrorOptions.@Nullable Ceiling maxErrors) {
    public enum OnRefusal {
        FAIL,
        REDIRECT
    }
}
