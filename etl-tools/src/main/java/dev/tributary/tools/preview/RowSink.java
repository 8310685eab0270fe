package dev.tributary.tools.preview;

import dev.tributary.data.Batch;
import dev.tributary.runtime.Operator;
import java.util.function.Consumer;

/** The end of a flow, which only looks at the rows. */
public record RowSink(Consumer<Batch> reader) implements Operator {
    @Override
    public void accept(int input, Batch batch) {
        reader.accept(batch);
    }
}
