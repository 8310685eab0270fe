package dev.tributary.plan;

import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Cuts a source into pieces that tasks read side by side.
 *
 * @param <S> a split
 * @param <Q> a question about the source, which comes back with its answer filled in
 */
public interface Splits<S extends Serializable, Q extends Serializable> {
    /**
     * At least one split, in the order of their rows.
     *
     * @param bytesOfEach the size to aim for, given that of the whole
     * @param surveys has tasks call {@link #survey} with each of some questions
     */
    List<S> find(LongUnaryOperator bytesOfEach, UnaryOperator<List<Q>> surveys);

    Q survey(Q question);

    Operator read(S split, OperatorContext context);

    /** Called where the data flow commits, before a row moves. What it returns is run once every split has been read. */
    default Runnable holdUpWriters(OperatorContext context) {
        return () -> {};
    }
}
