package dev.tributary.component.check;

import dev.tributary.data.Batch;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Scope;
import dev.tributary.runtime.commit.Resource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A count of rows that takes part in the commit, so that a failed data flow leaves its variable as it was. */
final class RowCounter implements Resource {
    private final Scope scope;
    private final String variable;
    private long rows;

    RowCounter(Scope scope, String variable) {
        this.scope = scope;
        this.variable = variable;
    }

    void add(long more) {
        rows += more;
    }

    Batch count(Batch batch) {
        rows += batch.size();
        return batch;
    }

    @Override
    public Turn turn() {
        return Turn.VARIABLE;
    }

    @Override
    public String describe() {
        return "the variable " + variable;
    }

    @Override
    public void prepare() {
        try {
            Values.append(scope.typeToAssign(variable), rows, new VectorBuilder(1));
        } catch (BadValue tooMany) {
            throw RunFailure.data(
                    null,
                    "the row count " + tooMany.about(Long.toString(rows)) + ". Declare \"" + variable
                            + "\" with type=\"int64\".");
        }
    }

    @Override
    public Map<String, @Nullable Object> assignments() {
        return Map.of(variable, rows);
    }

    @Override
    public void commit() {
        try {
            scope.assign(variable, rows);
        } catch (BadValue tooMany) {
            throw new IllegalStateException("the count did fit when it was prepared", tooMany);
        }
    }

    @Override
    public void close() {}
}
