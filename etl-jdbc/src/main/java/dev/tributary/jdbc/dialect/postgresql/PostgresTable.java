package dev.tributary.jdbc.dialect.postgresql;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Setter;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.ValueLimit;
import dev.tributary.jdbc.dialect.WrittenColumns;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writing to PostgreSQL. */
final class PostgresTable extends TableRules {
    static final String OF_COLUMN = " WHERE attrelid = :qualified::regclass AND attname = :column";

    /**
     * COPY ignores rules, refuses row security and most views, and runs triggers and a table's references to itself only
     * after its last row, so that they would see rows that INSERT had yet to write.
     */
    private static final String SUITS_COPY = """
            WITH family AS (SELECT :qualified::regclass AS id UNION SELECT relid FROM pg_partition_tree(:qualified::regclass))
            SELECT 1 FROM family JOIN pg_class ON pg_class.oid = id
            HAVING bool_and(relkind IN ('r', 'p') AND NOT relhasrules AND NOT relrowsecurity
            AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = id AND NOT tgisinternal AND tgtype & 4 = 4)
            AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = id AND confrelid = id))""";

    PostgresTable(Table table, Connection connection, JdbcDialect dialect) {
        super(table, connection, dialect);
    }

    /** Text has no type of its own, so that it suits an enum, JSON or an array as it does in COPY. */
    @Override
    public Setter setter(Target target) {
        boolean exact = target.type().kind() == Kind.FLOAT64 && target.column().isOfType("numeric");
        TextFormatter text = TextFormatter.of(target.type());
        Setter untyped = (to, index, values, row) -> to.setObject(index, text.toString(values, row), Types.OTHER);
        return target.type().isText() || exact ? Setter.orNull(Types.OTHER, untyped) : super.setter(target);
    }

    @Override
    public @Nullable RowSink bulk(List<Target> targets) throws SQLException {
        if (first(SUITS_COPY, null).isEmpty()) {
            return null;
        }
        return BinaryCopy.knowsAll(targets) ? new BinaryCopy(this, targets) : new TextCopy(this, targets);
    }

    @Override
    public @Nullable BulkChange bulkChange(WrittenColumns columns) throws SQLException {
        return PostgresChange.suits(this, columns) ? new PostgresChange(this, columns) : null;
    }

    /** Without the lock, two runs would each miss the other's rows and both sets would stay. Readers do not wait for it. */
    @Override
    public void deleteAll() throws SQLException {
        if (first("SELECT 1 FROM pg_class WHERE oid = :qualified::regclass AND relkind IN ('r', 'p')", null)
                .isPresent()) {
            Sql.execute(connection, "LOCK TABLE " + table.sql() + " IN SHARE ROW EXCLUSIVE MODE");
        }
        super.deleteAll();
    }

    @Override
    public List<ValueLimit> limits(DbColumn column, Type type) throws SQLException {
        if (column.isOfType("interval", "_interval")) {
            String declared = first("SELECT format_type(atttypid, atttypmod) FROM pg_attribute" + OF_COLUMN, column)
                    .orElse("");
            if (declared.startsWith("interval ") && !declared.contains("second")) {
                throw new Mistake(
                        "column \"" + column.name() + "\" is an " + declared
                                + ", which drops the smaller units of a value without a word. Make it a plain interval, or write it with a <sql-command>.");
            }
        }
        List<ValueLimit> limits = super.limits(column, type);
        Stream.ofNullable(PostgresLimits.of(column, type)).forEach(limits::add);
        return limits;
    }

    @Override
    public boolean comparesLoosely(DbColumn text) throws SQLException {
        String exact = "SELECT 1 FROM pg_attribute JOIN pg_collation c ON c.oid = attcollation AND collisdeterministic";
        return text.typeName().contains("citext")
                || first(exact + OF_COLUMN, text).isEmpty();
    }
}
