package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Writing to SQLite, which turns whatever looks like a number into a long or a double unless the column is for text. */
final class SqliteLoading extends Loading {
    private static final Pattern KEEPS_TEXT = Pattern.compile("(?i)(?!.*INT)(.*(CHAR|CLOB|TEXT|BLOB).*)?");
    private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?\\s*");

    SqliteLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    /** A column whose type means nothing to us takes values as they come. */
    @Override
    public Type typeToSend(DbColumn column, Type input) {
        Type own = dialect.typeOf(column);
        return own.equals(Type.STRING) && !column.typeName().matches(".*(char|clob|text).*") ? input : own;
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        Type type = target.type();
        if (type.kind() == Kind.FLOAT64) {
            return List.of(ValueLimit.of(
                    (values, row) -> !Double.isNaN(values.getDouble(row)), ErrorCode.CONVERSION, "would become NULL"));
        }
        String declared = String.join(
                "",
                Sql.texts(
                        connection,
                        "SELECT type FROM pragma_table_info(?) WHERE name = ?",
                        table.name(),
                        target.column().name()));
        if (KEEPS_TEXT.matcher(declared).matches()) {
            return List.of();
        }
        if (type.isText()) {
            boolean forNumbers = target.column().isOfType("decimal", "numeric");
            return List.of(ValueLimit.of(
                    (values, row) -> survives(values.getString(row), forNumbers),
                    ErrorCode.TRUNCATION,
                    "would become another number, since SQLite does not take the type " + declared + " for text"));
        }
        return type.kind() == Kind.DECIMAL && type.size() > SqliteDialect.EXACT_DIGITS
                ? List.of(ValueLimit.digits(type, SqliteDialect.EXACT_DIGITS))
                : List.of();
    }

    private static boolean survives(String text, boolean forNumbers) {
        if (!NUMBER.matcher(text).matches()) {
            return true;
        }
        BigDecimal number = new BigDecimal(text.strip()).stripTrailingZeros();
        return number.precision() <= SqliteDialect.EXACT_DIGITS
                && (forNumbers || number.toPlainString().equals(text));
    }

    /** The column's affinity decides whether a decimal stays text. */
    @Override
    public Setter setter(Target target) {
        return target.type().kind() == Kind.DECIMAL ? Setter.asText(target.type()) : super.setter(target);
    }

    /** The driver lists no foreign key to a table that has no primary key. */
    @Override
    public List<Follower> followers() throws SQLException {
        return Sql.list(
                connection,
                "SELECT t.name, k.`from` FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'"
                        + " AND k.`table` = ? COLLATE NOCASE AND k.on_delete NOT IN ('NO ACTION', 'RESTRICT')",
                row -> new Follower(table.home(), row.getString(1), row.getString(2)),
                table.name());
    }

    /** SQLite compares these types as text, which other programs write in other ways. */
    @Override
    public void requireFindable(Target key) throws SQLException {
        DbColumn column = key.column();
        if (!dialect.sendsAsText(column) && !column.isOfType("uuid", "decimal_text")) {
            return;
        }
        Coercion coercion = new Coercion(key.type(), null, dialect);
        String name = dialect.quote(column.name());
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT " + name + " FROM " + table.sql() + " WHERE " + name + " <> ''")) {
            while (rows.next()) {
                Object stored = rows.getObject(1);
                if (!isAsWeWriteIt(stored, coercion)) {
                    throw new Mistake(
                            table + " has " + Wording.quoted(Coercion.textOf(stored)) + " in its key column \""
                                    + column.name() + "\". SQLite compares that as text, and "
                                    + key.type().withArticle()
                                    + " is written another way here, so its row would not be found. Rewrite the table once, by reading it into a destination with mode=\"replace\".");
                }
            }
        }
    }

    private static boolean isAsWeWriteIt(Object stored, Coercion coercion) {
        try {
            Object value = coercion.convert(stored);
            return value != null && Coercion.textOf(value).equals(stored);
        } catch (BadValue unreadable) {
            return false;
        }
    }

    /** A view's trigger does its own writing, which is not counted. */
    @Override
    public void requireInserted(int[] counts) throws SQLException {
        if (Arrays.stream(counts).anyMatch(count -> count == 0)
                && Sql.texts(connection, "SELECT type FROM sqlite_master WHERE name = ?", table.name())
                        .contains("table")) {
            throw SqliteDialect.refusal("it was dropped by an ON CONFLICT IGNORE or a RAISE(IGNORE)");
        }
    }

    @Override
    public boolean comparesLoosely(DbColumn text) {
        return false;
    }
}
