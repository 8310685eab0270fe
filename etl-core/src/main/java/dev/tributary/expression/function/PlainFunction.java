package dev.tributary.expression.function;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.expression.check.Arithmetic;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.check.Casts;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.RowCursor;
import dev.tributary.function.ScalarFunction;
import dev.tributary.function.ScalarFunction.Nulls;
import dev.tributary.function.ScalarFunction.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Calls a {@link ScalarFunction}, which takes and gives Java objects. */
record PlainFunction(ScalarFunction declared) implements Functions.Definition {
    /** The declaration of a built-in function of the plain family. */
    static ScalarFunction builtIn(BuiltIn function) {
        Type taken = function == BuiltIn.CODEPOINT ? Type.STRING : Type.FLOAT64;
        List<Parameter> parameters = function.parameters().stream()
                .map(name -> new Parameter(name, taken))
                .toList();
        return switch (function) {
            case SQUARE ->
                new ScalarFunction("SQUARE", parameters, Type.FLOAT64, Nulls.PROPAGATE, PlainFunction::square);
            case POWER -> new ScalarFunction("POWER", parameters, Type.FLOAT64, Nulls.MAY_ARISE, PlainFunction::power);
            default ->
                new ScalarFunction("CODEPOINT", parameters, Type.INT32, Nulls.MAY_ARISE, PlainFunction::codePoint);
        };
    }

    private static Double square(List<Object> arguments) {
        return (Double) arguments.get(0) * (Double) arguments.get(0);
    }

    private static @Nullable Double power(List<Object> arguments) throws BadValue {
        double base = (Double) arguments.get(0);
        double exponent = (Double) arguments.get(1);
        if (base == 0 && exponent < 0) {
            throw Arithmetic.byZero();
        }
        double power = StrictMath.pow(base, exponent);
        return Double.isNaN(power) ? null : power;
    }

    private static @Nullable Integer codePoint(List<Object> arguments) {
        String text = (String) arguments.get(0);
        return text.isEmpty() ? null : text.codePointAt(0);
    }

    @Override
    public String name() {
        return declared.name();
    }

    @Override
    public List<String> parameters() {
        return declared.parameters().stream().map(Parameter::name).toList();
    }

    @Override
    public Expression bind(CallSite site, List<Expression> arguments) {
        List<Expression> converted = new ArrayList<>();
        for (Parameter parameter : declared.parameters()) {
            converted.add(convert(site, arguments.get(converted.size()), parameter.type()));
        }
        return site.compute(declared.result(), declared.nulls(), () -> row -> call(row, site), converted);
    }

    private static Expression convert(CallSite site, Expression argument, Type to) {
        Expression suited = switch (to.kind()) {
            case BOOLEAN -> site.condition(argument);
            case STRING -> site.text(argument);
            case INT32, INT64 -> site.integer(argument);
            case DECIMAL -> site.number(argument);
            case FLOAT64 -> site.real(argument);
            default -> {
                boolean isQuoted = argument instanceof Constant && argument.isText();
                Predicate<Type> suits = type -> isQuoted || type.equals(to) || (type.isMoment() && to.isMoment());
                yield site.require(argument, to, suits, to.withArticle(), "Write cast(x as " + to + ")");
            }
        };
        return Casts.exact(site, suited, to, site.context().style());
    }

    private void call(RowCursor row, CallSite site) throws BadValue {
        @Nullable Object[] arguments = new Object[row.count()];
        Arrays.setAll(arguments, row::value);
        Object result;
        try {
            result = declared.body().apply(Arrays.asList(arguments));
        } catch (RuntimeException | LinkageError thrown) {
            StackTraceElement[] frames = thrown.getStackTrace();
            throw broken(site, "threw " + thrown + (frames.length == 0 ? "" : " at " + frames[0]));
        }
        if (result == null && declared.nulls() != Nulls.MAY_ARISE) {
            throw broken(site, "gave null, which only one that is declared MAY_ARISE may");
        }
        if (result instanceof Double real && declared.result().equals(Type.FLOAT64)) {
            row.appendDouble(real);
        } else {
            row.appendValue(result);
        }
    }

    private RunFailure broken(CallSite site, String how) {
        return RunFailure.other(
                "in " + site.at().shown() + ", the function " + name() + " " + how + ". Correct its extension.");
    }
}
