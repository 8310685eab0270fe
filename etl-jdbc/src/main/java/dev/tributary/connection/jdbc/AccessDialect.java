package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Microsoft Access through UCanAccess, which works on a copy in HSQLDB and writes the file when it commits. */
final class AccessDialect extends Dialect {
    private static final String PREFIX = "jdbc:ucanaccess://";
    private static final Pattern FILE = Pattern.compile(PREFIX + "([^;]*)(.*)", Pattern.DOTALL);
    private static final int LONGEST_TEXT = 255;
    private static final int MOST_DIGITS = 28;
    /** What a decimal with no places has by default. The driver can neither set nor tell another size. */
    private static final int WHOLE_DIGITS = 18;

    /** Held, since a logger that nothing refers to forgets its level. */
    private @Nullable Logger cursorLog;

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("net.ucanaccess.jdbc.UcanaccessDriver", "io.github.spannm", "ucanaccess", "5.2.0");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        Matcher file = FILE.matcher(url);
        return file.matches()
                ? Location.ofFile(PREFIX, file.group(1), "", file.group(2), baseDirectory)
                : new Location(url, null);
    }

    @Override
    Map<String, String> options() {
        return Map.of("newDatabaseVersion", "V2016", "immediatelyReleaseResources", "true");
    }

    /** The driver warns, with their values, of all the rows that it passes on the way to one that it updates. */
    @Override
    void prepare(Connection connection) {
        cursorLog = Logger.getLogger("net.ucanaccess.commands");
        cursorLog.setLevel(Level.SEVERE);
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.BRACKETS);
    }

    @Override
    public String quote(String name) {
        if (name.chars().anyMatch(character -> "[]`!.".indexOf(character) >= 0)) {
            throw new Mistake(
                    "Access allows none of [ ] ` ! . in a name such as " + Wording.quoted(name) + ". Rename it.");
        }
        return '[' + name + ']';
    }

    /** The driver rewrites SQL for its copy, and knows a name for one only if the file had it. Any other may end up as SQL. */
    @Override
    public void checkNew(String table, List<String> columns) {
        Stream.concat(
                        Stream.of(table).filter(name -> !name.matches("[\\p{L}\\p{M}\\p{N}_ ]+")),
                        columns.stream().filter(name -> name.matches("(?s).*['\"\\p{Cntrl}].*")))
                .findFirst()
                .ifPresent(name -> {
                    throw new Mistake("the Access driver cannot create a table or a column named "
                            + Wording.quoted(name) + ". Rename it, or create the table in Access.");
                });
    }

    @Override
    public String asIfUnquoted(String name, Connection connection) {
        return name;
    }

    @Override
    List<Table.Home> searchPath(Connection connection) {
        return List.of(new Table.Home(null, null));
    }

    /** The copy's types are wider than the file's, which would round or refuse a value only in the commit. */
    @Override
    List<DbColumn> refine(Table.Home home, String table, List<DbColumn> columns, Connection connection)
            throws SQLException {
        Map<String, String> inFile = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try (ResultSet described = connection.getMetaData().getColumns(null, null, table, "%")) {
            while (described.next()) {
                if (table.equalsIgnoreCase(described.getString("TABLE_NAME"))) {
                    inFile.put(
                            described.getString("COLUMN_NAME"), String.valueOf(described.getString("ORIGINAL_TYPE")));
                }
            }
        }
        return columns.stream()
                .map(column -> switch (inFile.getOrDefault(column.name(), "")) {
                    case "COUNTER" ->
                        new DbColumn(column.index(), column.name(), Types.INTEGER, "counter", 0, 0, false, true);
                    case "BYTE" -> column.as(Types.SMALLINT, "byte", 0, 0);
                    case "FLOAT" -> column.as(Types.REAL, "single", 0, 0);
                    case "MONEY" -> column.as(Types.DECIMAL, "currency", 19, 4);
                    case "NUMERIC" ->
                        column.scale() == 0 ? column.as(Types.DECIMAL, "decimal", WHOLE_DIGITS, 0) : column;
                    default -> column;
                })
                .toList();
    }

    /** In the copy an OLE value is only a key, which a Blob follows into the file. */
    @Override
    public Getter getter(DbColumn column) {
        if (column.jdbcType() != Types.BLOB) {
            return super.getter(column);
        }
        return rows -> {
            java.sql.Blob blob = rows.getBlob(column.index());
            return blob == null ? null : blob.getBytes(1, Math.toIntExact(blob.length()));
        };
    }

    @Override
    boolean hasZonedType() {
        return false;
    }

    @Override
    public boolean givesManyResults() {
        return false;
    }

    @Override
    public Transactions transactions() {
        return new AccessTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new AccessLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case BOOLEAN -> "YESNO";
            case INT32 -> "LONG";
            case INT64 -> "BIGINT";
            case FLOAT64 -> "DOUBLE";
            case DECIMAL ->
                type.scale() == 0 && type.size() > WHOLE_DIGITS
                        ? "NUMERIC(" + MOST_DIGITS + ",1)"
                        : "NUMERIC(" + Math.min(type.size(), MOST_DIGITS) + "," + Math.min(type.scale(), MOST_DIGITS)
                                + ")";
            case STRING ->
                type.size() > 0 && type.size() <= LONGEST_TEXT
                        ? "TEXT(" + type.size() + ")"
                        : isKey ? "TEXT(255)" : "MEMO";
            case BINARY -> "OLE";
            case DATE, TIMESTAMP, TIMESTAMPTZ -> "DATETIME";
            case TIME -> "TEXT(16)";
            case UUID -> "TEXT(36)";
        };
    }

    @Override
    public String reason(SQLException failure) {
        return super.reason(failure).replaceAll("UCAExc:::\\S+ (Failed to execute batch: )?", "");
    }
}
