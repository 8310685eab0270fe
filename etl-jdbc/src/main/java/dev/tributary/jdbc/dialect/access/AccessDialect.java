package dev.tributary.jdbc.dialect.access;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Hook;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.Transactions;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Microsoft Access through UCanAccess, which works on a copy in HSQLDB and writes the file when it commits. */
public final class AccessDialect extends JdbcDialect {
    private static final int LONGEST_TEXT = 255;
    private static final int MOST_DIGITS = 28;

    /** Held, since a logger that nothing refers to forgets its level. */
    private final Logger cursorLog = Logger.getLogger("net.ucanaccess.commands");

    public AccessDialect() {
        driver("net.ucanaccess.jdbc.UcanaccessDriver", "io.github.spannm", "ucanaccess", "5.2.0");
        fileUrl("(jdbc:ucanaccess://)([^;]*)(.*)", "");
        option("newDatabaseVersion", "V2016");
        option("immediatelyReleaseResources", "true");
        features(Feature.BRACKETS, Feature.NO_ZONED_TYPE, Feature.ONE_RESULT_PER_CALL);
        createAs(Kind.BOOLEAN, "YESNO");
        createAs(Kind.INT32, "LONG");
        createAs(Kind.FLOAT64, "DOUBLE");
        createAs(Kind.BINARY, "OLE");
        createAs(Kind.TIME, "TEXT(16)");
        createAs(Kind.UUID, "TEXT(36)");
        hook(
                Hook.CONSTRAINTS,
                "SELECT CONSTRAINT_NAME, COLUMN_NAME FROM INFORMATION_SCHEMA.KEY_COLUMN_USAGE WHERE TABLE_NAME = UPPER(:table)");
        errors().reword((failure, reason) -> reason.replaceAll("UCAExc:::\\S+ (Failed to execute batch: )?", ""));
    }

    /** The driver warns, with their values, of all the rows that it passes on the way to one that it updates. */
    @Override
    public void prepare(Connection connection) {
        cursorLog.setLevel(Level.SEVERE);
    }

    @Override
    public String quote(String name) {
        if (StringUtils.containsAny(name, "[]`!.")) {
            throw new Mistake(
                    "Access allows none of [ ] ` ! . in a name such as " + Wording.quoted(name) + ". Rename it.");
        }
        return '[' + name + ']';
    }

    /** The driver rewrites SQL for its copy, and knows a name for one only if the file had it. Any other may end up as SQL. */
    @Override
    public void checkNew(String table, List<String> columns) {
        Optional<String> unsafe = table.matches("[\\p{L}\\p{M}\\p{N}_ ]+")
                ? columns.stream()
                        .filter(name -> name.matches("(?s).*['\"\\p{Cntrl}].*"))
                        .findFirst()
                : Optional.of(table);
        if (unsafe.isPresent()) {
            throw new Mistake("the Access driver cannot create a table or a column named "
                    + Wording.quoted(unsafe.get()) + ". Rename it, or create the table in Access.");
        }
    }

    @Override
    public String asIfUnquoted(String name, Connection connection) {
        return name;
    }

    @Override
    public List<Table.Home> searchPath(Connection connection) {
        return List.of(new Table.Home(null, null));
    }

    /** In the copy an OLE value is only a key, which a Blob follows into the file. */
    @Override
    public Getter getter(DbColumn column, Type wanted) {
        if (column.jdbcType() != Types.BLOB) {
            return super.getter(column, wanted);
        }
        return rows -> {
            Blob blob = rows.getBlob(column.index());
            return blob == null ? null : blob.getBytes(1, Math.toIntExact(blob.length()));
        };
    }

    @Override
    protected String chosenDdl(Type type, boolean isKey) {
        int size = type.size();
        return switch (type.kind()) {
            case DECIMAL ->
                type.scale() == 0 && size > AccessTable.WHOLE_DIGITS
                        ? "NUMERIC(" + MOST_DIGITS + ",1)"
                        : "NUMERIC(" + Math.min(size, MOST_DIGITS) + "," + Math.min(type.scale(), MOST_DIGITS) + ")";
            case STRING -> size > 0 && size <= LONGEST_TEXT ? "TEXT(" + size + ")" : isKey ? "TEXT(255)" : "MEMO";
            case DATE, TIMESTAMP, TIMESTAMPTZ -> "DATETIME";
            default -> super.chosenDdl(type, isKey);
        };
    }

    @Override
    public TableRules rulesOf(Table table, Connection connection) {
        return new AccessTable(table, connection, this);
    }

    @Override
    public boolean commitsAtomically() {
        return false;
    }

    @Override
    public Transactions transactionsOn(Connection open) {
        return new Transactions(open, this) {
            /** UCanAccess returns to one in its copy, but may still write the undone rows to the file. */
            @Override
            public boolean hasSavepoints() {
                return false;
            }

            @Override
            public boolean outlivesRefusals() {
                return true;
            }

            /** It is sure to write them after going back to a savepoint from before the first change. */
            @Override
            public @Nullable Savepoint markPart(String name) throws SQLException {
                return Sql.number(connection, "SELECT TRANSACTION_SIZE() FROM DUAL") == 0 ? null : super.markPart(name);
            }
        };
    }
}
