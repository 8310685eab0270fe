package dev.tributary.expression.check;

import dev.tributary.data.Collation;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextStyle;
import dev.tributary.plan.Extension;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an expression is bound in.
 *
 * @param columns those of the rows; none for an expression over variables alone
 * @param variables finds {@code @name}, or throws a {@code Mistake}. GETDATE asks for {@link #RUN_STARTED}
 * @param style how text that is converted was written
 * @param extensions those that may add functions
 */
public record Context(
        Schema columns,
        Function<String, Value> variables,
        Collation collation,
        TextStyle style,
        Consumer<String> warnings,
        List<Extension> extensions) {
    public static final String RUN_STARTED = "run.started";

    /** {@code value} is as {@code Values.get} gives it, and null too while it is not known. */
    public record Value(Type type, @Nullable Object value) {}
}
