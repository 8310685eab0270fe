package dev.tributary.testing.tds;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The server's databases, schemas and tables. Names match in any letter case. */
final class TdsCatalog {
    final Map<String, Database> databases = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    final List<TdsTable> tables = new CopyOnWriteArrayList<>();
    final Set<Integer> ignoringDuplicates = ConcurrentHashMap.newKeySet();
    final AtomicInteger ids = new AtomicInteger();

    static final class Database {
        final String name;
        final Set<String> schemas = new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);
        volatile boolean allowsSnapshots;

        Database(String name) {
            this.name = name;
            schemas.addAll(List.of("dbo", "guest", "INFORMATION_SCHEMA", "sys"));
        }
    }

    TdsCatalog() {
        create("master");
    }

    void create(String database) {
        databases.put(database, new Database(database));
    }

    Database database(String name) {
        return Optional.ofNullable(databases.get(name))
                .orElseThrow(() -> new SqlError(911, SqlError.Ends.SCOPE, "Database '" + name + "' does not exist."));
    }

    Stream<TdsTable> tablesOf(String database) {
        return tables.stream().filter(table -> table.database().equalsIgnoreCase(database));
    }
}
