package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that is the same in every row. */
final class Constant extends Term {
    /** The bare {@code null}, which takes the type of whatever it meets. */
    static final Constant UNTYPED_NULL = new Constant(Type.STRING, true, Vector.allNull(1), true);

    final Vector one;

    /** Whether it owes nothing to a variable, and so is the same at validation as in a run. */
    final boolean isLiteral;

    private final boolean isRounded;

    /** The value many times over. Vectors are immutable, so every batch shares it. */
    private volatile long[] repeated = new long[0];

    Constant(Type type, boolean mayBeNull, Vector one, boolean isLiteral) {
        this(type, mayBeNull, one, isLiteral, false);
    }

    Constant(Type type, boolean mayBeNull, Vector one, boolean isLiteral, boolean isRounded) {
        super(type, mayBeNull, List.of());
        this.isRounded = isRounded;
        this.one = one;
        this.isLiteral = isLiteral;
    }

    static Constant of(Excerpt at, Type type, @Nullable Object value, boolean isLiteral) {
        VectorBuilder one = new VectorBuilder(1);
        try {
            Values.append(type, value, one);
        } catch (BadValue misfit) {
            throw at.mistake("that " + misfit.getMessage() + ". Correct it.");
        }
        return new Constant(type, value == null || !isLiteral, one.build(), isLiteral);
    }

    static Constant nullOf(Type type) {
        return new Constant(type, true, Vector.allNull(1), true);
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean isUntyped(Term term) {
        return term == UNTYPED_NULL;
    }

    @Override
    boolean isRounded() {
        return isRounded;
    }

    @Override
    Vector evaluate(Rows rows) {
        if (one.isNull(0)) {
            return Vector.allNull(rows.size());
        }
        long[] values = repeated;
        if (values.length < rows.size()) {
            values = new long[rows.size()];
            Arrays.fill(values, one.getLong(0));
            repeated = values;
        }
        return new Vector(rows.size(), values, null, one.bytes());
    }
}
