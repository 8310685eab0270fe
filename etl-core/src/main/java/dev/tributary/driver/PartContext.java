package dev.tributary.driver;

import dev.tributary.data.Batch;
import dev.tributary.data.OriginTable;
import dev.tributary.data.Schema;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.PartialCheck;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The context of an operator that has one part of its rows. It keeps what only the whole data flow can judge or tell. */
public final class PartContext implements OperatorContext {
    private final OperatorContext task;
    private final int part;
    private final long rowsBefore;
    private final List<PartialCheck> balances = new ArrayList<>();
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final Map<String, Long> sharedCounts = new LinkedHashMap<>();
    private final List<String> messages = new ArrayList<>();

    public PartContext(OperatorContext task, int part, long rowsBefore) {
        this.part = part;
        this.task = task;
        this.rowsBefore = rowsBefore;
    }

    public List<PartialCheck> balances() {
        return List.copyOf(balances);
    }

    public Map<String, Long> counts() {
        return new LinkedHashMap<>(counts);
    }

    public Map<String, Long> sharedCounts() {
        return new LinkedHashMap<>(sharedCounts);
    }

    public List<String> messages() {
        return List.copyOf(messages);
    }

    @Override
    public void settle(PartialCheck balance) {
        balances.add(balance);
    }

    @Override
    public void countShared(String what, long amount) {
        sharedCounts.merge(what, amount, Long::sum);
    }

    @Override
    public int part() {
        return part;
    }

    @Override
    public long rowsBefore() {
        return rowsBefore;
    }

    @Override
    public void log(String message) {
        messages.add(message);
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
        counts.merge(what, amount, Long::sum);
    }
}
