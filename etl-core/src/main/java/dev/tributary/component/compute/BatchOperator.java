package dev.tributary.component.compute;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.data.Batch;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates each batch on the workers, and then judges and emits the results in order. */
public abstract class BatchOperator<T> implements Operator {
    protected final OperatorContext context;
    protected final ErrorPolicy policy;
    private final WorkAhead<Done<T>> work;

    private record Done<T>(Batch input, @Nullable T result) {}

    protected BatchOperator(OperatorContext context, ErrorPolicy policy) {
        this.context = context;
        this.policy = policy;
        work = context.resources().workAhead();
    }

    /** Runs on any thread. Null asks for the rows in smaller batches. */
    protected abstract @Nullable T compute(Batch input);

    protected abstract void emit(Batch input, T result);

    @Override
    public void accept(int input, Batch batch) {
        work.submit(batch.valueBytes(), () -> new Done<>(batch, compute(batch)), this::deliver);
    }

    @Override
    public boolean advance() {
        if (work.isEmpty()) {
            policy.finish();
            return false;
        }
        deliver(work.take());
        return true;
    }

    @Override
    public void close() {
        work.close();
    }

    private void deliver(Done<T> done) {
        Batch input = done.input;
        if (done.result != null) {
            emit(input, done.result);
            return;
        }
        for (Batch half : List.of(input.slice(0, input.size() / 2), input.slice(input.size() / 2, input.size()))) {
            deliver(new Done<>(half, compute(half)));
        }
    }
}
