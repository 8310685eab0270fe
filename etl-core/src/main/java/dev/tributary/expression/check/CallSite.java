package dev.tributary.expression.check;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.ExactOperation;
import dev.tributary.expression.eval.ExactOperation.Loop;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.eval.ScalarCall;
import dev.tributary.expression.syntax.SourceSpan;
import dev.tributary.function.ScalarFunction.Nulls;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place where an expression is built. It checks and converts operands, and computes at once what needs no row. */
public record CallSite(SourceSpan at, Context context, Role role) {
    public enum Role {
        /** Every row gets here, so a fault in literals is a mistake in the package. */
        ALWAYS,
        /** Within a branch that a row may not take. */
        BRANCH,
        /** Not in an expression, but in an element's attributes. */
        ATTRIBUTE
    }

    public Mistake mistake(String message) {
        return role == Role.ATTRIBUTE ? new Mistake(message) : at.mistake(message);
    }

    public void warn(String message) {
        context.warnings().accept(at.place(message));
    }

    /** Gives this place to the mistakes of code that does not know it. */
    public <T> T placing(Supplier<T> work) {
        try {
            return work.get();
        } catch (Mistake mistake) {
            String message = String.join(" ", mistake.messages());
            throw mistake.reworded(role == Role.ATTRIBUTE ? message : at.place(message));
        }
    }

    public Constant variable(String name) {
        Context.Value found = placing(() -> context.variables().apply(name));
        return Constant.of(at, found.type(), found.value(), false);
    }

    /** Constant folding: the expression's value, if its operands are constants. */
    public Expression simplify(Expression expression) {
        boolean isLiteral = true;
        for (Expression operand : expression.operands()) {
            if (!(operand instanceof Constant constant)) {
                return expression;
            }
            isLiteral &= constant.isLiteral();
        }
        List<RowFault> faults = new ArrayList<>();
        Vector one = expression.evaluate(new Batch(1), RowFault.WHOLE_ROW, faults);
        if (faults.isEmpty()) {
            boolean mayBeNull = isLiteral ? one.isNull(0) : expression.mayBeNull();
            return new Constant(expression.type(), mayBeNull, one, isLiteral, expression.isRounded());
        }
        if (isLiteral && role == Role.ALWAYS) {
            String fix = switch (faults.get(0).code()) {
                case AMBIGUOUS -> "Write it like 2024-01-31 or 1234.5, or set locale.";
                case AMBIGUOUS_ZONE -> Wording.NAME_THE_ZONE;
                default -> "Correct it.";
            };
            throw mistake(faults.get(0).message() + ". " + fix);
        }
        return expression;
    }

    /** For a kernel whose result is NULL just where an operand is. */
    public Expression compute(Type type, Kernel kernel, Expression... operands) {
        return compute(type, Nulls.PROPAGATE, () -> kernel, List.of(operands));
    }

    /** Each batch takes its own kernel, which may therefore have state. */
    public Expression compute(Type type, Nulls nulls, Supplier<Kernel> kernels, List<Expression> operands) {
        return simplify(new ScalarCall(at, type, nulls, kernels, operands).toExpression());
    }

    /** For an exact number: by the loop where a batch's values fit in longs, and else by the kernel. */
    public Expression computeExact(Type type, Loop loop, Kernel general, Expression... operands) {
        ScalarCall call = new ScalarCall(at, type, Nulls.PROPAGATE, () -> general, List.of(operands));
        return simplify(new ExactOperation(loop, call).toExpression());
    }

    /** Maps a whole column at once, to values that are NULL where its own are. */
    public Expression map(Type type, Expression operand, BiFunction<Vector, List<RowFault>, Vector> mapper) {
        return simplify(operand.map(type, operand.mayBeNull(), mapper));
    }

    public Expression condition(Expression operand) {
        return require(operand, Type.BOOLEAN, Type.BOOLEAN::equals, "a boolean", "Compare it with something");
    }

    public Expression text(Expression operand) {
        return require(operand, Type.STRING, Type::isText, "a string", "Write cast(x as string)");
    }

    public Expression integer(Expression operand) {
        return require(operand, Type.INT32, Type::isInteger, "an int32 or int64", "Write cast(x as int64)");
    }

    public Expression number(Expression operand) {
        String fix =
                operand.type().isMoment() ? "Use DATEADD or DATEDIFF" : "Convert it, as in cast(x as decimal(12,2))";
        return require(operand, Type.INT32, Type::isNumber, "a number", fix);
    }

    /** An operand of a computation in floats, whose result is rounded anyway. */
    public Expression real(Expression operand) {
        return Casts.toFloat(this, number(operand), Casts.Kept.WHOLE);
    }

    /** The nearest float, where the last digits do not matter. */
    public Expression rough(Expression operand) {
        return Casts.toFloat(this, number(operand), Casts.Kept.NONE);
    }

    /** A date or a timestamp of either kind, as ticks. */
    public Expression moment(Expression operand) {
        if (operand instanceof Constant && operand.type().isText()) {
            return widen(operand, Type.TIMESTAMP);
        }
        require(operand, Type.TIMESTAMP, Type::isMoment, "a date or timestamp", "Write cast(x as timestamp)");
        return operand.type().equals(Type.DATE) ? widen(operand, Type.TIMESTAMP) : operand;
    }

    /** Text that is needed before the first row. Null for NULL, and for a variable that has no value yet. */
    @Nullable
    public String fixedText(Expression operand, String what) {
        if (!(text(operand) instanceof Constant constant)) {
            throw mistake(what + " must be the same for every row. Write it in quotes, or as a @parameter.");
        }
        return constant.vector().isNull(0) ? null : constant.vector().getString(0);
    }

    /** The type that the expressions are compared or chosen as. */
    Type commonType(List<Expression> operands) {
        // A quoted date or UUID takes its type from the others, since those have no literals.
        boolean readsText =
                operands.stream().map(Expression::type).anyMatch(type -> type.isTemporal() || type.equals(Type.UUID));
        Type common = null;
        for (Expression operand : operands) {
            Type own = operand.type();
            if (operand.isUntyped() || (readsText && operand instanceof Constant && own.isText())) {
                continue;
            }
            Type before = common == null ? own : common;
            common = common(before, before.kind() == Type.Kind.DECIMAL ? asDecimal(operand) : own)
                    .orElseThrow(() -> mistake(before.withArticle() + " does not go with " + own.withArticle()
                            + ". Convert one with cast(x as type)."));
        }
        return common == null ? Type.STRING : common;
    }

    public List<Expression> unify(List<Expression> operands) {
        Type common = commonType(operands);
        return operands.stream().map(operand -> widen(operand, common)).toList();
    }

    /** Converts to a type that {@link #commonType} gave. A moment without a zone counts as UTC, as in SSIS. */
    public Expression widen(Expression operand, Type type) {
        return operand.type().isMoment()
                ? Casts.temporal(this, operand, type)
                : Casts.exact(this, operand, type, context.style());
    }

    /** A bare null becomes one of the type {@code ofNull}. */
    public Expression require(Expression operand, Type ofNull, Predicate<Type> suits, String wanted, String fix) {
        if (operand.isUntyped()) {
            return Constant.nullOf(ofNull);
        }
        if (!suits.test(operand.type())) {
            throw mistake(wanted + " is needed, not " + operand.type().withArticle() + ". " + fix + ".");
        }
        return operand;
    }

    /** The decimal that holds an exact number. A literal has only the digits that it was written with. */
    static Type asDecimal(Expression operand) {
        if (!operand.type().isInteger()) {
            return operand.type();
        }
        return operand instanceof Constant constant && constant.isLiteral()
                ? Type.decimal(BigDecimal.valueOf(constant.vector().getLong(0)).precision(), 0)
                : Type.decimal(ExactNumbers.wholeDigits(operand.type()), 0);
    }

    /** Keeps the scale, and as many whole digits as there is room for. A value that needs more is a row error. */
    public static Type decimal(int wholeDigits, int scale) {
        return Type.decimal(Math.max(1, Math.min(Type.MOST_DIGITS, wholeDigits + scale)), scale);
    }

    /** What two types meet as in an expression, where a value that does not fit is a row error. */
    public static Optional<Type> common(Type first, Type second) {
        Optional<Type> lossless = Conversion.common(first, second);
        if (lossless.isPresent()) {
            return lossless;
        }
        if (first.isExactNumber() && second.isExactNumber()) {
            return Optional.of(decimal(Type.MOST_DIGITS, Math.max(first.scale(), second.scale())));
        }
        if (first.isNumber() && second.isNumber()) {
            return Optional.of(Type.FLOAT64);
        }
        if (first.isMoment() && second.isMoment()) {
            boolean zoned = first.equals(Type.TIMESTAMPTZ) || second.equals(Type.TIMESTAMPTZ);
            return Optional.of(zoned ? Type.TIMESTAMPTZ : Type.TIMESTAMP);
        }
        return Optional.empty();
    }
}
