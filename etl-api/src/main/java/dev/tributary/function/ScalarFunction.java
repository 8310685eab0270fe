package dev.tributary.function;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that expressions can call, which gives one value for each row.
 *
 * <p>Validation checks the number and the types of the arguments. A number suits any number parameter but that an
 * integer parameter takes only integers, a date suits a timestamp, and a quoted date, time or UUID is read as one. An
 * argument or a result that does not fit its type is a row error.
 *
 * @param name letters, digits and {@code _}, called in any letter case. No built-in function, aggregate or keyword may
 *     have it
 * @param result the type of the values that {@code body} gives
 */
public record ScalarFunction(String name, List<Parameter> parameters, Type result, Nulls nulls, Body body) {
    public ScalarFunction {
        parameters = List.copyOf(parameters);
    }

    /** Messages show the name. */
    public record Parameter(String name, Type type) {}

    /** What a function does about NULL. A body that gives null against its rule stops the run. */
    public enum Nulls {
        /** The result is NULL exactly where an argument is, and the body is not called there. */
        PROPAGATE,
        /** The same, but the body may also give null. */
        MAY_ARISE,
        /** The body is given NULL arguments as null, and always gives a value. */
        NEVER
    }

    /**
     * Computes one row. It is called on many threads at once, and in other processes on Spark. It must give the same
     * result for the same arguments: a row may be computed twice, and constant arguments only once, at validation.
     */
    @FunctionalInterface
    public interface Body {
        /**
         * Arguments and results are of the Java classes that a script sees. Any other exception stops the run.
         *
         * @throws BadValue a row error, whose reason continues a sentence that begins with the call: "needs digits"
         */
        @Nullable
        Object apply(List<@Nullable Object> arguments) throws BadValue;
    }
}
