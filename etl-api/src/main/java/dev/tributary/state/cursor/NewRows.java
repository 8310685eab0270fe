package dev.tributary.state.cursor;

import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The rows of a batch that no run has given, as {@link SourceOutput#emit} takes them. */
public record NewRows(Batch rows, List<RowFault> faults, Origin origin) {
    /** Each row is tested once, in order. */
    static NewRows of(Batch all, List<RowFault> faults, Origin origin, IntPredicate isNew) {
        int[] picked = IntStream.range(0, all.size()).filter(isNew).toArray();
        if (picked.length == all.size()) {
            return new NewRows(all, faults, origin);
        }
        List<RowFault> theirs = new ArrayList<>();
        for (RowFault fault : faults) {
            int row = Arrays.binarySearch(picked, fault.row());
            if (row >= 0) {
                theirs.add(fault.inRow(row));
            }
        }
        return new NewRows(all.gather(picked, picked.length), theirs, new Origin() {
            @Override
            public Position positionOf(int row, int column) {
                return origin.positionOf(picked[row], column);
            }

            @Override
            public String textOf(int row) {
                return origin.textOf(picked[row]);
            }

            @Override
            public String source() {
                return origin.source();
            }
        });
    }
}
