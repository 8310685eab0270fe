package dev.tributary.expression;

import dev.tributary.data.Collation;
import dev.tributary.data.Schema;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.text.Zones;
import dev.tributary.expression.check.Context;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Scope;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The attributes of every element that has expressions, and the way from a binder to what those are bound in. */
public record ExpressionOptions(
        @Doc("How expressions compare text: `binary`, `ignore-case` or a language tag.") @Default("binary")
        Collation collation,

        @Doc("The country of the text that is converted to or from numbers and dates, such as `de-DE`.") @Nullable
        Locale locale,

        @Doc(Zones.DOC) @Nullable Zones zones) {
    public static final ExpressionOptions DEFAULT = new ExpressionOptions(Collation.BINARY, null, null);

    /** For an expression over rows. Variables have the values that they have now. */
    public Context over(Schema columns, Binder binder) {
        return new Context(
                columns,
                name -> {
                    Scope.Variable variable = binder.scope().variable(name);
                    return new Context.Value(variable.type(), variable.known() ? variable.value() : null);
                },
                collation,
                TextStyle.of(locale, zones),
                binder::warning,
                binder.environment().extensions());
    }

    /** For an expression over variables alone, which gives one value. */
    public Context overVariables(Binder binder) {
        return over(new Schema(List.of()), binder);
    }
}
