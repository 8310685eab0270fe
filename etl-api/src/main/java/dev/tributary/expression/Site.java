package dev.tributary.expression;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place where a term is built. It checks and converts operands, and computes at once what needs no row. */
record Site(Excerpt at, Context context, Role role) {
    enum Role {
        /** Every row gets here, so a fault in literals is a mistake in the package. */
        ALWAYS,
        /** Within a branch that a row may not take. */
        BRANCH,
        /** Not in an expression, but in an element's attributes. */
        ATTRIBUTE
    }

    Mistake mistake(String message) {
        return role == Role.ATTRIBUTE ? new Mistake(message) : at.mistake(message);
    }

    /** Gives this place to the mistakes of code that does not know it. */
    <T> T placing(Supplier<T> work) {
        try {
            return work.get();
        } catch (Mistake mistake) {
            String message = String.join(" ", mistake.messages());
            throw mistake.reworded(role == Role.ATTRIBUTE ? message : at.place(message));
        }
    }

    Constant variable(String name) {
        Context.Value found = placing(() -> context.variables().apply(name));
        return Constant.of(at, found.type(), found.value(), false);
    }

    /** The term's value, if its operands are constants. */
    Term fold(Term term) {
        boolean isLiteral = true;
        for (Term operand : term.operands) {
            if (!(operand instanceof Constant constant)) {
                return term;
            }
            isLiteral &= constant.isLiteral;
        }
        List<RowFault> faults = new ArrayList<>();
        Vector one = new Expression(term).evaluate(new Batch(1), RowFault.WHOLE_ROW, faults);
        if (faults.isEmpty()) {
            return new Constant(
                    term.type, isLiteral ? one.isNull(0) : term.mayBeNull, one, isLiteral, term.isRounded());
        }
        if (isLiteral && role == Role.ALWAYS) {
            String fix = switch (faults.get(0).code()) {
                case AMBIGUOUS -> "Write it like 2024-01-31 or 1234.5, or set locale.";
                case AMBIGUOUS_ZONE -> Wording.NAME_THE_ZONE;
                default -> "Correct it.";
            };
            throw mistake(faults.get(0).message() + ". " + fix);
        }
        return term;
    }

    Term compute(Type type, Kernel kernel, Term... operands) {
        return fold(new Scalar(at, type, Scalar.Nulls.PROPAGATE, () -> kernel, List.of(operands)));
    }

    /** For a kernel that may give NULL. */
    Term computeOrNull(Type type, Kernel kernel, Term... operands) {
        return fold(new Scalar(at, type, Scalar.Nulls.MAY_ARISE, () -> kernel, List.of(operands)));
    }

    Term condition(Term term) {
        return require(term, Type.BOOLEAN, term.type.equals(Type.BOOLEAN), "a boolean", "Compare it with something");
    }

    Term text(Term term) {
        return require(term, Type.STRING, term.type.isText(), "a string", "Write cast(x as string)");
    }

    Term integer(Term term) {
        return require(term, Type.INT32, Types.isInteger(term.type), "an int32 or int64", "Write cast(x as int64)");
    }

    Term number(Term term) {
        return require(
                term,
                Type.INT32,
                term.type.isNumber(),
                "a number",
                Types.isMoment(term.type) ? "Use DATEADD or DATEDIFF" : "Convert it, as in cast(x as decimal(12,2))");
    }

    /** An operand of a computation in floats, whose result is rounded anyway. */
    Term real(Term term) {
        return FloatCasts.of(this, number(term), FloatCasts.Kept.WHOLE);
    }

    /** The nearest float, where the last digits do not matter. */
    Term rough(Term term) {
        return FloatCasts.of(this, number(term), FloatCasts.Kept.NONE);
    }

    /** A date or a timestamp of either kind, as ticks. */
    Term moment(Term term) {
        if (term instanceof Constant && term.type.isText()) {
            return widen(term, Type.TIMESTAMP);
        }
        require(term, Type.TIMESTAMP, Types.isMoment(term.type), "a date or timestamp", "Write cast(x as timestamp)");
        return term.type.equals(Type.DATE) ? widen(term, Type.TIMESTAMP) : term;
    }

    /** Text that is needed before the first row. Null for NULL, and for a variable that has no value yet. */
    @Nullable
    String fixedText(Term term, String what) {
        if (!(text(term) instanceof Constant constant)) {
            throw mistake(what + " must be the same for every row. Write it in quotes, or as a @parameter.");
        }
        return constant.one.isNull(0) ? null : constant.one.getString(0);
    }

    /** The type that the terms are compared or chosen as. */
    Type commonType(List<Term> terms) {
        // A quoted date or UUID takes its type from the others, since those have no literals.
        boolean readsText = terms.stream().anyMatch(term -> Types.isWrittenAsText(term.type));
        Type common = null;
        for (Term term : terms) {
            if (Constant.isUntyped(term) || (readsText && term instanceof Constant && term.type.isText())) {
                continue;
            }
            Type before = common == null ? term.type : common;
            Type next = before.kind() == Type.Kind.DECIMAL ? Types.asDecimal(term) : term.type;
            common = Types.common(before, next)
                    .orElseThrow(() -> mistake(before.withArticle() + " does not go with " + term.type.withArticle()
                            + ". Convert one with cast(x as type)."));
        }
        return common == null ? Type.STRING : common;
    }

    List<Term> unify(List<Term> terms) {
        Type common = commonType(terms);
        return terms.stream().map(term -> widen(term, common)).toList();
    }

    /** Converts to a type that {@link #commonType} gave. A moment without a zone counts as UTC, as in SSIS. */
    Term widen(Term term, Type type) {
        return Types.isMoment(term.type)
                ? TimeCasts.convert(this, term, type, true)
                : Casts.exact(this, term, type, context.style());
    }

    private Term require(Term term, Type ofNull, boolean suits, String wanted, String fix) {
        if (Constant.isUntyped(term)) {
            return Constant.nullOf(ofNull);
        }
        if (!suits) {
            throw mistake(wanted + " is needed, not " + term.type.withArticle() + ". " + fix + ".");
        }
        return term;
    }
}
