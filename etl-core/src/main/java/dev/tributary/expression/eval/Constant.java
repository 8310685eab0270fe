package dev.tributary.expression.eval;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.syntax.SourceSpan;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value that is the same in every row. */
public final class Constant extends Expression {
    /** The bare {@code null}, which takes the type of whatever it meets. */
    public static final Constant UNTYPED_NULL = nullOf(Type.STRING);

    private final Vector one;
    private final boolean isLiteral;

    public Constant(Type type, boolean mayBeNull, Vector one, boolean isLiteral, boolean isRounded) {
        super(type, new Traits(mayBeNull, false, isRounded, -1), List.of(), repeating(one));
        this.one = one;
        this.isLiteral = isLiteral;
    }

    public static Constant of(SourceSpan at, Type type, @Nullable Object value, boolean isLiteral) {
        try {
            return new Constant(type, value == null || !isLiteral, Values.vectorOf(type, value), isLiteral, false);
        } catch (BadValue misfit) {
            throw at.mistake("that " + misfit.getMessage() + ". Correct it.");
        }
    }

    public static Constant nullOf(Type type) {
        return new Constant(type, true, Vector.allNull(1), true, false);
    }

    /** What a function gives when the pattern or the like that it needs is NULL, or not known yet. */
    public static Constant unknown(Type type) {
        return new Constant(type, true, Vector.allNull(1), false, false);
    }

    /** Its one row. */
    public Vector vector() {
        return one;
    }

    /** Whether it owes nothing to a variable, and so is the same at validation as in a run. */
    public boolean isLiteral() {
        return isLiteral;
    }

    /** Vectors are immutable, so every batch shares one array of the value many times over. */
    private static Function<Selection, Vector> repeating(Vector one) {
        AtomicReference<long[]> shared = new AtomicReference<>(new long[0]);
        return rows -> {
            long[] values = requireNonNull(shared.get());
            if (values.length < rows.size()) {
                values = new long[rows.size()];
                Arrays.fill(values, one.getLong(0));
                shared.set(values);
            }
            return one.isNull(0) ? Vector.allNull(rows.size()) : new Vector(rows.size(), values, null, one.bytes());
        };
    }
}
