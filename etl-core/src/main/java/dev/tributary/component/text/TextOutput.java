package dev.tributary.component.text;

import dev.tributary.data.Batch;
import dev.tributary.runtime.Operator;
import java.util.function.UnaryOperator;

/** Where a destination's rows go as text. */
public interface TextOutput extends AutoCloseable {
    void add(Batch rows);

    /** Call this after the last batch. */
    void finish();

    @Override
    default void close() {}

    /** An operator that adds what {@code choice} makes of each batch. */
    default Operator fedBy(UnaryOperator<Batch> choice) {
        return new Operator() {
            @Override
            public void accept(int input, Batch batch) {
                add(choice.apply(batch));
            }

            @Override
            public boolean advance() {
                finish();
                return false;
            }

            @Override
            public void close() {
                TextOutput.this.close();
            }
        };
    }
}
