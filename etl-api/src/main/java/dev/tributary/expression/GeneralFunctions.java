package dev.tributary.expression;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextStyle;
import java.util.List;

/** The functions that take values of any type. */
final class GeneralFunctions {
    private GeneralFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        Term first = arguments.get(0);
        Collation collation = site.context().collation();
        return switch (function) {
            case ISNULL -> seeingNulls(site, Type.BOOLEAN, row -> row.give(row.isNull(0)), arguments);
            case COALESCE -> site.fold(new Coalesce(site.unify(arguments)));
            case REPLACENULL ->
                site.fold(new Coalesce(site.unify(List.of(first, replacement(site, first, arguments.get(1))))));
            case NULLIF -> site.fold(new NullIf(Comparison.comparable(site, first, arguments.get(1)), collation));
            case LEAST, GREATEST ->
                site.fold(new Extreme(function == BuiltIn.GREATEST, site.unify(arguments), collation));
            case CONCAT -> seeingNulls(site, Type.STRING, TextFunctions::concatenate, asText(site, arguments));
            default -> {
                Term locale = arguments.size() > 2 ? arguments.get(2) : Constant.UNTYPED_NULL;
                TextStyle style = Casts.style(site, site.text(arguments.get(1)), locale);
                yield style == null ? Casts.withoutFormat(Type.STRING) : Casts.exact(site, first, Type.STRING, style);
            }
        };
    }

    static List<Term> asText(Site site, List<Term> values) {
        return values.stream()
                .map(value -> Casts.write(site, value, TextStyle.PLAIN))
                .toList();
    }

    private static Term seeingNulls(Site site, Type type, Kernel kernel, List<Term> arguments) {
        return site.fold(new Scalar(site.at(), type, Scalar.Nulls.NEVER, () -> kernel, arguments));
    }

    /** SSIS casts the replacement to the value's type. Here that is done only where no type holds both. */
    private static Term replacement(Site site, Term value, Term replacement) {
        return Constant.isUntyped(value)
                        || Types.common(value.type, replacement.type).isPresent()
                ? replacement
                : Casts.exact(site, replacement, value.type, site.context().style());
    }
}
