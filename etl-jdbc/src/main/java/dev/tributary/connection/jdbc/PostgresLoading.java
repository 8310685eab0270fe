package dev.tributary.connection.jdbc;

import dev.tributary.data.Type.Kind;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writing to PostgreSQL. */
final class PostgresLoading extends Loading {
    /**
     * COPY ignores rules, refuses row security and most views, and runs triggers and a table's references to itself only
     * after its last row, so that they would see rows that INSERT had yet to write.
     */
    private static final String SUITS_COPY = """
            WITH family AS (SELECT ?::regclass AS id UNION SELECT relid FROM pg_partition_tree(?::regclass))
            SELECT 1 FROM family JOIN pg_class ON pg_class.oid = id
            HAVING bool_and(relkind IN ('r', 'p') AND NOT relhasrules AND NOT relrowsecurity
              AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = id AND NOT tgisinternal AND tgtype & 4 = 4)
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = id AND confrelid = id))""";

    PostgresLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    /** Text has no type of its own, so that it suits an enum, JSON or an array as it does in COPY. */
    @Override
    public Setter setter(Target target) {
        boolean exact = target.type().kind() == Kind.FLOAT64 && target.column().isOfType("numeric");
        if (!target.type().isText() && !exact) {
            return super.setter(target);
        }
        TextFormatter text = TextFormatter.of(target.type());
        return Setter.orNull(
                Types.OTHER,
                (statement, parameter, values, row) ->
                        statement.setObject(parameter, text.toString(values, row), Types.OTHER));
    }

    @Override
    public Optional<RowSink> bulk(List<Target> targets) throws SQLException {
        return Sql.texts(connection, SUITS_COPY, table.sql(), table.sql()).isEmpty()
                ? Optional.empty()
                : Optional.of(new PostgresCopy(this, targets));
    }

    @Override
    public Optional<BulkChange> bulkChange(List<Target> updated, List<Target> key) throws SQLException {
        return PostgresChange.of(this, updated, key);
    }

    /** Without the lock, two runs would each miss the other's rows and both sets would stay. Readers do not wait for it. */
    @Override
    public void deleteAll() throws SQLException {
        if (!Sql.texts(
                        connection,
                        "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND relkind IN ('r', 'p')",
                        table.sql())
                .isEmpty()) {
            Sql.execute(connection, "LOCK TABLE " + table.sql() + " IN SHARE ROW EXCLUSIVE MODE");
        }
        super.deleteAll();
    }

    @Override
    public boolean acceptsValues(DbColumn identity) throws SQLException {
        return !Sql.texts(
                        connection,
                        "SELECT attidentity FROM pg_attribute WHERE attrelid = ?::regclass AND attname = ?",
                        table.sql(),
                        identity.name())
                .contains("a");
    }

    @Override
    public String overridingClause() {
        return " OVERRIDING SYSTEM VALUE";
    }

    @Override
    public Optional<String> catchUp(DbColumn identity) throws SQLException {
        String sql = "SELECT format('SELECT setval(%s, %s)', seqrelid, most) FROM pg_sequence, (SELECT max("
                + dialect.quote(identity.name()) + ") AS most FROM " + table.sql() + ") used"
                + " WHERE seqrelid = pg_get_serial_sequence(?, ?)::regclass AND seqincrement > 0"
                + " AND most > coalesce(pg_sequence_last_value(seqrelid), seqstart - 1)";
        return Sql.texts(connection, sql, table.sql(), identity.name()).stream().findFirst();
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        return grouped(
                "SELECT conname, attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey) WHERE conrelid = ?::regclass ORDER BY attnum",
                table.sql());
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        DbColumn column = target.column();
        if (column.isOfType("interval", "_interval")) {
            requireSeconds(column);
        }
        List<ValueLimit> limits = new ArrayList<>(super.limits(target));
        PostgresLimits.of(target).ifPresent(limits::add);
        return limits;
    }

    private void requireSeconds(DbColumn interval) throws SQLException {
        String sql =
                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = ?::regclass AND attname = ?";
        for (String type : Sql.texts(connection, sql, table.sql(), interval.name())) {
            if (type.startsWith("interval ") && !type.contains("second")) {
                throw new Mistake(
                        "column \"" + interval.name() + "\" is an " + type
                                + ", which drops the smaller units of a value without a word. Make it a plain interval, or write it with a <sql-command>.");
            }
        }
    }

    @Override
    public boolean comparesLoosely(DbColumn text) throws SQLException {
        String sql =
                "SELECT 1 FROM pg_attribute JOIN pg_collation c ON c.oid = attcollation WHERE attrelid = ?::regclass AND attname = ? AND collisdeterministic";
        return text.typeName().contains("citext")
                || Sql.texts(connection, sql, table.sql(), text.name()).isEmpty();
    }
}
