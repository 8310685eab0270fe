package dev.tributary.expression.function;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextStyle;
import dev.tributary.expression.check.Arithmetic;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.check.Casts;
import dev.tributary.expression.check.ComparisonRules;
import dev.tributary.expression.eval.Comparisons;
import dev.tributary.expression.eval.Conditionals;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.Expression;
import dev.tributary.function.ScalarFunction.Nulls;
import java.util.List;

/** The functions that take values of any type. */
final class GeneralFunctions {
    private GeneralFunctions() {}

    static Expression bind(BuiltIn function, CallSite site, List<Expression> arguments) {
        Expression first = arguments.get(0);
        Collation collation = site.context().collation();
        return switch (function) {
            case ISNULL -> site.compute(Type.BOOLEAN, Nulls.NEVER, () -> row -> row.append(row.isNull(0)), arguments);
            case COALESCE -> site.simplify(Conditionals.coalesce(site.unify(arguments)));
            case REPLACENULL ->
                site.simplify(
                        Conditionals.coalesce(site.unify(List.of(first, replacement(site, first, arguments.get(1))))));
            case NULLIF -> ComparisonRules.nullIf(site, first, arguments.get(1));
            case LEAST, GREATEST ->
                site.simplify(Comparisons.extreme(function == BuiltIn.GREATEST, site.unify(arguments), collation));
            case CONCAT ->
                site.compute(Type.STRING, Nulls.NEVER, () -> Arithmetic::concatenate, asText(site, arguments));
            default -> {
                Expression locale = arguments.size() > 2 ? arguments.get(2) : Constant.UNTYPED_NULL;
                TextStyle style = Casts.style(site, site.text(arguments.get(1)), locale);
                yield style == null ? Constant.unknown(Type.STRING) : Casts.exact(site, first, Type.STRING, style);
            }
        };
    }

    static List<Expression> asText(CallSite site, List<Expression> values) {
        return values.stream()
                .map(value -> Casts.format(site, value, TextStyle.PLAIN))
                .toList();
    }

    /** SSIS casts the replacement to the value's type. Here that is done only where no type holds both. */
    private static Expression replacement(CallSite site, Expression value, Expression replacement) {
        return value.isUntyped()
                        || CallSite.common(value.type(), replacement.type()).isPresent()
                ? replacement
                : Casts.exact(site, replacement, value.type(), site.context().style());
    }
}
