package dev.tributary.jdbc.replicate.log;

import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the catalogue says of a table and of the parts that hold its rows: itself, or its partitions and children. The
 * parts are published one by one, so that a later part with no replica identity is not.
 */
record TableFamily(LogTable wanted, List<Part> parts, Map<String, Attribute> attributes) {
    private static final String PARTS = """
            WITH RECURSIVE family(id) AS (SELECT ?::regclass::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = id)
            SELECT id, format('%I.%I', nspname, relname), relkind = 'r' AND relpersistence = 'p', names, generated
            FROM family JOIN pg_class c ON c.oid = id JOIN pg_namespace n ON n.oid = relnamespace, LATERAL (
              SELECT coalesce(array_agg(attname::text), '{}'), bool_or(attgenerated <> '') FROM pg_attribute
              WHERE attrelid = id AND attnum > 0 AND NOT attisdropped AND (relreplident = 'f' OR EXISTS (
                SELECT FROM pg_index WHERE indrelid = id AND attnum = ANY (indkey[0:indnkeyatts - 1]) AND indisvalid AND indimmediate
                AND (relreplident = 'd' AND indisprimary OR relreplident = 'i' AND indisreplident)))
            ) identity(names, generated) WHERE relkind <> 'p'""";

    /** ALTER TABLE and ALTER TYPE change values with no row in the log, but they do write a new version of these. */
    private static final String ATTRIBUTES = """
            SELECT attname, format_type(atttypid, atttypmod), typname ~ 'citext' OR attcollation IN (
              SELECT oid FROM pg_collation WHERE NOT collisdeterministic), relrowsecurity, concat_ws(' ', attrelid, attnum, a.xmin,
              (SELECT string_agg(enumlabel, ' ' ORDER BY e.oid) FROM pg_enum e WHERE enumtypid IN (t.oid, typelem, typbasetype)))
            FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid JOIN pg_class c ON c.oid = attrelid
            WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped""";

    /** {@code identity} has the columns by which the log tells which row was changed. */
    record Part(long oid, String sql, boolean isLogged, List<String> identity, boolean identityIsGenerated) {
        private static Part of(ResultSet row) throws SQLException {
            List<String> identity = List.of((String[]) row.getArray(4).getArray());
            return new Part(row.getLong(1), row.getString(2), row.getBoolean(3), identity, row.getBoolean(5));
        }
    }

    /** {@code isLoose} if values that are spelt differently may be equal. */
    record Attribute(String type, boolean isLoose, boolean hasRowSecurity, String version) {}

    static TableFamily read(LogTable wanted, Connection connection) throws SQLException {
        String table = wanted.table().sql();
        Map<String, Attribute> attributes = new HashMap<>();
        Sql.Call<ResultSet, Boolean> note = row -> attributes.put(
                        row.getString(1),
                        new Attribute(row.getString(2), row.getBoolean(3), row.getBoolean(4), row.getString(5)))
                == null;
        Sql.list(connection, ATTRIBUTES, note, table);
        return new TableFamily(wanted, Sql.list(connection, PARTS, Part::of, table), attributes);
    }

    /** Why it must not be published. Publishing a table with no usable identity would make its updates fail. */
    Optional<String> obstacle() {
        if (!parts.stream().allMatch(Part::isLogged)) {
            return Optional.of("its rows are not in the log");
        }
        if (!attributes.keySet().containsAll(wanted.keyNames())
                || !parts.stream().allMatch(part -> part.identity.containsAll(wanted.keyNames()))) {
            return Optional.of("its REPLICA IDENTITY does not include its key");
        }
        return parts.stream().anyMatch(Part::identityIsGenerated)
                ? Optional.of("its REPLICA IDENTITY includes a generated column")
                : Optional.empty();
    }

    /** Whether an update can take a row out of those that are read. */
    boolean isFiltered() {
        return wanted.where() != null || attributes.values().stream().anyMatch(Attribute::hasRowSecurity);
    }

    /** A digest that changes whenever rows that the log does not mention may have to be copied. */
    String shape() {
        List<String> copied = wanted.columns().stream().map(DbColumn::name).toList();
        List<String> versions = new TreeMap<>(attributes)
                .entrySet().stream()
                        .filter(column -> wanted.where() != null || copied.contains(column.getKey()))
                        .map(column -> column.getKey() + " " + column.getValue().version)
                        .toList();
        return Checkpoint.digest(
                wanted.signature(),
                String.valueOf(wanted.where()),
                String.join("\n", wanted.keyNames()),
                String.join("\n", copied),
                String.join("\n", versions));
    }
}
