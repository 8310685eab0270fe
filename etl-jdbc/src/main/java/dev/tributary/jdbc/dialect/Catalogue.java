package dev.tributary.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells how a database's tables are defined, and spells the statements that define them. This class is the standard's. */
public class Catalogue {
    private static final Pattern SYSTEM_SCHEMA = Pattern.compile("(?i)information_schema|pg_catalog|sys|system");

    protected final Connection connection;
    protected final JdbcDialect dialect;

    /** It is no base table if it is a view, a partition or the like, whose rows are not its own or not the user's. */
    public record Listed(Table.Home home, String name, boolean isBase) {
        /** Its schema or its database; empty if there is no such thing. */
        public String owner() {
            return requireNonNullElse(home.schema(), requireNonNullElse(home.catalog(), ""));
        }
    }

    /** A column, whose type is as CREATE TABLE has it, with any collation. */
    public record Declared(
            String name,
            String type,
            boolean nullable,
            boolean generated,
            @Nullable Enumeration enumeration) {}

    /** A type that is defined apart from the tables, of which a column holds a value or an array. */
    public record Enumeration(Table.Home home, String name, List<String> labels) {}

    /** {@code columns} are in the order of the table's, and {@code key} is its primary key. */
    public record Shape(Table table, List<Declared> columns, List<String> key) {}

    /** A reference from some columns of a table to as many of its parent. */
    public record ForeignKey(Table.Home home, String table, List<String> columns, List<String> parentColumns) {}

    /** One column of a foreign key, which {@code id} tells from the table's others. */
    public record Link(Table.Home home, String table, String id, String column, String parentColumn) {}

    public Catalogue(Connection connection, JdbcDialect dialect) {
        this.connection = connection;
        this.dialect = dialect;
    }

    /** The tables and views of every schema but the system's. */
    public List<Listed> tables() throws SQLException {
        boolean hasSchemas = connection.getMetaData().supportsSchemasInDataManipulation();
        List<Listed> tables = new ArrayList<>();
        try (ResultSet rows = connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
            while (rows.next()) {
                Table.Home home = new Table.Home(null, hasSchemas ? rows.getString("TABLE_SCHEM") : null);
                String name = rows.getString("TABLE_NAME");
                String kind = String.valueOf(rows.getString("TABLE_TYPE"));
                Listed table = new Listed(home, name, !kind.endsWith("VIEW"));
                if (kind.matches("(BASE )?TABLE|(MATERIALIZED )?VIEW")
                        && !SYSTEM_SCHEMA.matcher(table.owner()).matches()) {
                    tables.add(table);
                }
            }
        }
        return tables;
    }

    /** The names of all that a table's name may be qualified by. */
    public List<String> schemas() throws SQLException {
        return Sql.list(connection.getMetaData().getSchemas(), row -> row.getString(1));
    }

    /** Null if the database has no schemas. */
    public Table.@Nullable Home homeCalled(String schema) throws SQLException {
        return connection.getMetaData().supportsSchemasInDataManipulation() ? new Table.Home(null, schema) : null;
    }

    /** The columns are selected by name, since a * leaves out those that are invisible. */
    public Shape shapeOf(Table.Home home, String name) throws SQLException {
        List<Declared> columns = columnsOf(home, name);
        String list = columns.stream().map(column -> dialect.quote(column.name)).collect(joining(", "));
        return new Shape(Table.read(home, name, list, connection, dialect), columns, keyOf(home, name));
    }

    protected List<Declared> columnsOf(Table.Home home, String name) throws SQLException {
        return Table.read(home, name, connection, dialect).columns().stream()
                .map(column -> new Declared(column.name(), spell(column), column.nullable(), false, null))
                .toList();
    }

    protected String spell(DbColumn column) {
        return dialect.ddlOf(dialect.typeOf(column), false);
    }

    protected List<String> keyOf(Table.Home home, String name) throws SQLException {
        Map<Integer, String> key = new TreeMap<>();
        try (ResultSet rows =
                connection.getMetaData().getPrimaryKeys(home.catalogOn(connection), home.schema(), name)) {
            while (rows.next()) {
                String column = rows.getString("COLUMN_NAME");
                key.put(rows.getInt("KEY_SEQ"), column);
            }
        }
        return List.copyOf(key.values());
    }

    /** The columns that the database itself sets to the time of each insert and update. */
    public List<String> stampedColumns(Table.Home home, String name) throws SQLException {
        return List.of();
    }

    /** The foreign keys whose parent is this table. */
    public final List<ForeignKey> referencesTo(Table parent) throws SQLException {
        Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
        for (Link link : linksTo(parent)) {
            ForeignKey key = keys.computeIfAbsent(
                    List.of(link.home, link.table, link.id),
                    id -> new ForeignKey(link.home, link.table, new ArrayList<>(), new ArrayList<>()));
            key.columns.add(link.column);
            key.parentColumns.add(link.parentColumn);
        }
        return List.copyOf(keys.values());
    }

    protected List<Link> linksTo(Table parent) throws SQLException {
        Table.Home home = parent.home();
        return Sql.list(
                connection.getMetaData().getExportedKeys(home.catalogOn(connection), home.schema(), parent.name()),
                row -> new Link(
                        new Table.Home(
                                home.catalog() == null ? null : row.getString("FKTABLE_CAT"),
                                home.schema() == null ? null : row.getString("FKTABLE_SCHEM")),
                        row.getString("FKTABLE_NAME"),
                        String.valueOf(row.getString("FK_NAME")),
                        row.getString("FKCOLUMN_NAME"),
                        row.getString("PKCOLUMN_NAME")));
    }

    /** Whether {@link Declared#type} is exact, so that another database of this kind can have the same column. */
    public boolean spellsTypesExactly() {
        return false;
    }

    /** Whether the text that the driver gives of a column that we have no type for is the whole of its value. */
    public boolean hasTextForm(DbColumn column) {
        return !Set.of(Types.ARRAY, Types.STRUCT, Types.JAVA_OBJECT, Types.REF).contains(column.jdbcType());
    }

    /** The type of a new column that is copied from a database of this kind. Null if there is none to suit. */
    public @Nullable String typeLike(Declared source, boolean becomesKey) throws SQLException {
        return source.type;
    }

    /** The type of a new column that is copied from a database of another kind. */
    public String typeFor(Type type, boolean isKey) {
        return dialect.ddlOf(type, isKey);
    }

    /** The type for more digits than a decimal of ours has, with {@code digits} 0 for any number. Null if there is none. */
    public @Nullable String wideDecimal(int digits, int places) {
        return digits == 0 ? dialect.ddlOf(TypeMapping.ANY_DECIMAL, false) : null;
    }

    /** A type in lower case, with the standard's word wherever the database's own means something else there. */
    public String inStandardWords(String type) {
        return type;
    }

    public boolean isTooLong(String name) throws SQLException {
        int longest = connection.getMetaData().getMaxTableNameLength();
        return longest > 0 && name.length() > longest;
    }

    /** Whether two names that differ only in letter case may stand side by side. */
    public boolean tellsNamesApartByCase() {
        return false;
    }

    /** The statements that create the type, or add the labels that it lacks. */
    public List<String> provide(Enumeration type) throws SQLException {
        return List.of();
    }

    public String addColumn(Table table, String column, String type) {
        return alter(table) + "ADD " + dialect.quote(column) + " " + type;
    }

    /** The statements that give a column another type, or have it take or refuse NULL, and keep all else about it. */
    public List<String> redefine(Table table, Declared column, String type, boolean nullable) throws SQLException {
        String alter = alter(table) + "ALTER COLUMN " + dialect.quote(column.name);
        List<String> statements = new ArrayList<>();
        if (!type.equals(column.type)) {
            statements.add(alter + " SET DATA TYPE " + type);
        }
        if (nullable != column.nullable) {
            statements.add(alter + (nullable ? " DROP NOT NULL" : " SET NOT NULL"));
        }
        return statements;
    }

    protected static String alter(Table table) {
        return "ALTER TABLE " + table.sql() + " ";
    }
}
