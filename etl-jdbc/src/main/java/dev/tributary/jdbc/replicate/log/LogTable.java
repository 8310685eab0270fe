package dev.tributary.jdbc.replicate.log;

import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of the source whose changes are wanted.
 *
 * @param columns those that are copied
 * @param key one column or more
 * @param where a condition in SQL, with no parameters
 * @param signature anything else whose change calls for a new copy, such as the target's name
 */
public record LogTable(
        Table table,
        List<DbColumn> columns,
        List<DbColumn> key,
        @Nullable String where,
        String signature) {
    List<String> keyNames() {
        return key.stream().map(DbColumn::name).toList();
    }
}
