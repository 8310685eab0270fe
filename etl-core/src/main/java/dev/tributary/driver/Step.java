package dev.tributary.driver;

import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Position;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.List;
import java.util.function.Function;

/**
 * One operator of a data flow, and how it is wired.
 *
 * @param name what the summary calls it
 * @param label what a failure calls it
 * @param outputs the names of its outputs
 */
public record Step(
        String name,
        String label,
        Position position,
        List<Feed> inputs,
        List<String> outputs,
        Function<OperatorContext, Operator> factory) {

    /** An input: an output of an earlier step. */
    public record Feed(int step, int output, boolean pulled, Schema schema) {}
}
