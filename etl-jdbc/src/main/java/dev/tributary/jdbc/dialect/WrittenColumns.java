package dev.tributary.jdbc.dialect;

import dev.tributary.jdbc.dialect.TableRules.Target;
import java.util.List;
import java.util.stream.Stream;

/** The columns of the rows that go to a table, and those that are inserted, updated and looked for. A deletion has only a key. */
public record WrittenColumns(List<Target> all, List<Target> inserted, List<Target> updated, List<Target> key) {
    /** The order in which an UPDATE or a DELETE takes them. */
    public List<Target> updatedThenKey() {
        return Stream.concat(updated.stream(), key.stream()).toList();
    }

    public int[] indexesOf(List<Target> some) {
        return some.stream().mapToInt(all::indexOf).toArray();
    }
}
