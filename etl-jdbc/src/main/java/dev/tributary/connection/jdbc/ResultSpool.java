package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that were fetched before they were wanted, with their faults. Both go to disk when memory is short. */
final class ResultSpool implements AutoCloseable {
    private static final List<Type> FAULT = List.of(Type.INT32, Type.INT32, Type.STRING, Type.STRING, Type.STRING);

    private final List<Type> types;
    private final Spool rows;
    private final Spool faults;
    private final Deque<Boolean> hasFaults = new ArrayDeque<>();

    ResultSpool(List<Type> types, Resources resources) {
        this.types = types;
        rows = new Spool(types, resources);
        faults = new Spool(FAULT, resources);
    }

    void add(ResultBatches.Fetched fetched) {
        List<RowFault> found = new ArrayList<>();
        rows.add(fetched.convert(found));
        hasFaults.add(!found.isEmpty());
        if (!found.isEmpty()) {
            faults.add(pack(found));
        }
    }

    /** Null at the end. */
    ResultBatches.@Nullable Fetched next() {
        Batch batch = rows.poll();
        if (batch == null) {
            return null;
        }
        List<RowFault> found = hasFaults.remove() ? unpack(requireNonNull(faults.poll())) : List.of();
        return new ResultBatches.Fetched(types, batch.retainedBytes(), all -> {
            all.addAll(found);
            return batch;
        });
    }

    private static Batch pack(List<RowFault> found) {
        VectorBuilder[] columns = new VectorBuilder[FAULT.size()];
        Arrays.setAll(columns, column -> new VectorBuilder(found.size()));
        for (RowFault fault : found) {
            columns[0].appendLong(fault.row());
            columns[1].appendLong(fault.column());
            columns[2].appendString(fault.code().name());
            columns[3].appendString(fault.message());
            if (fault.value() == null) {
                columns[4].appendNull();
            } else {
                columns[4].appendString(fault.value());
            }
        }
        return new Batch(
                found.size(), Arrays.stream(columns).map(VectorBuilder::build).toArray(Vector[]::new));
    }

    private static List<RowFault> unpack(Batch packed) {
        return IntStream.range(0, packed.size())
                .mapToObj(at -> new RowFault(
                        (int) packed.column(0).getLong(at),
                        (int) packed.column(1).getLong(at),
                        ErrorCode.valueOf(packed.column(2).getString(at)),
                        packed.column(3).getString(at),
                        packed.column(4).isNull(at) ? null : packed.column(4).getString(at)))
                .toList();
    }

    @Override
    public void close() {
        rows.close();
        faults.close();
    }
}
