package dev.tributary.driver;

import dev.tributary.data.Batch;
import dev.tributary.data.OriginTable;
import dev.tributary.data.Schema;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.PartialCheck;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.Transaction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The context of an operator that has one part of its rows. It keeps what only the whole data flow can judge or tell. */
public record PartContext(OperatorContext task, int part, long rowsBefore, Notes notes) implements OperatorContext {
    public record Notes(
            Map<String, Long> counts, Map<String, Long> sharedCounts, List<PartialCheck> checks, List<String> messages)
            implements Serializable {}

    public PartContext(OperatorContext task, int part, long rowsBefore) {
        this(
                task,
                part,
                rowsBefore,
                new Notes(new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>()));
    }

    @Override
    public void settle(PartialCheck check) {
        notes.checks.add(check);
    }

    @Override
    public void countShared(String what, long amount) {
        notes.sharedCounts.merge(what, amount, Long::sum);
    }

    @Override
    public void log(String message) {
        notes.messages.add(message);
    }

    @Override
    public void emit(int output, Batch batch) {
        task.emit(output, batch);
    }

    @Override
    public @Nullable Batch pull(int input) {
        return task.pull(input);
    }

    @Override
    public Schema trace(int input) {
        return task.trace(input);
    }

    @Override
    public @Nullable OriginTable originTable() {
        return task.originTable();
    }

    @Override
    public boolean hasEnded() {
        return task.hasEnded();
    }

    @Override
    public boolean tryStep() {
        return task.tryStep();
    }

    @Override
    public Resources resources() {
        return task.resources();
    }

    @Override
    public Transaction transaction() {
        return task.transaction();
    }

    @Override
    public Session session() {
        return task.session();
    }

    @Override
    public void count(String what, long amount) {
        notes.counts.merge(what, amount, Long::sum);
    }
}
