package dev.tributary.jdbc.dialect.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables of PostgreSQL. Its driver's own questions are slower, and name neither domains' types nor partitions. */
final class PostgresCatalogue extends Catalogue {
    private static final int NAME_BYTES = 63;

    private static final String TABLES = """
            SELECT nspname, relname, relkind IN ('r', 'p') AND NOT relispartition
                AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname NOT LIKE 'pg\\_%' AND nspname <> 'information_schema'
            ORDER BY 1, 2""";

    /** Looks through domains and arrays for the type that a column is made of. */
    private static final String COLUMNS = """
            WITH RECURSIVE typed AS (
                SELECT attnum, attname, attnotnull AS required, attgenerated <> '' AS generated, atttypid AS type,
                    atttypmod AS size, false AS many, 0 AS depth
                FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
                UNION ALL
                SELECT attnum, attname, required OR typnotnull AND NOT many, generated,
                    CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END, CASE typtype WHEN 'd' THEN typtypmod ELSE size END,
                    many OR typtype <> 'd', depth + 1
                FROM typed JOIN pg_type t ON t.oid = type WHERE typtype = 'd' OR typinput = 'array_in'::regproc)
            SELECT DISTINCT ON (attnum) attname, required, generated, format_type(type, size), many, typtype = 'e', nspname, typname
            FROM typed JOIN pg_type t ON t.oid = type JOIN pg_namespace n ON n.oid = typnamespace ORDER BY attnum, depth DESC""";

    private static final String KEY = """
            SELECT attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
            WHERE conrelid = ?::regclass AND contype = 'p' ORDER BY array_position(conkey, attnum)""";

    private static final String LINKS = """
            SELECT nspname, relname, conname, own.attname, parent.attname
            FROM pg_constraint JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
            JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = ANY (conkey)
            JOIN pg_attribute parent ON parent.attrelid = confrelid AND parent.attnum = confkey[array_position(conkey, own.attnum)]
            WHERE confrelid = ?::regclass AND conparentid = 0""";

    /** A cast to regtype would remember that a type is missing, though another connection has since made it. */
    private static final String TYPE =
            "SELECT t.oid FROM pg_type t JOIN pg_namespace n ON n.oid = typnamespace WHERE nspname = ? AND typname = ?";

    private final Map<String, Boolean> knownTypes = new HashMap<>();

    PostgresCatalogue(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public List<Listed> tables() throws SQLException {
        return Sql.list(
                connection,
                TABLES,
                row -> new Listed(homeCalled(row.getString(1)), row.getString(2), row.getBoolean(3)));
    }

    @Override
    public Table.Home homeCalled(String schema) {
        return new Table.Home(null, schema);
    }

    @Override
    protected List<Declared> columnsOf(Table.Home home, String name) throws SQLException {
        return Sql.list(connection, COLUMNS, this::declared, home.qualify(name, dialect));
    }

    private Declared declared(ResultSet row) throws SQLException {
        Table.Home home = homeCalled(row.getString(7));
        String type = row.getBoolean(6) ? home.qualify(row.getString(8), dialect) : row.getString(4);
        Enumeration enumeration =
                row.getBoolean(6) ? new Enumeration(home, row.getString(8), labelsOf(home, row.getString(8))) : null;
        return new Declared(
                row.getString(1),
                type + (row.getBoolean(5) ? "[]" : ""),
                !row.getBoolean(2),
                row.getBoolean(3),
                enumeration);
    }

    private List<String> labelsOf(Table.Home home, String type) throws SQLException {
        return Sql.texts(
                connection,
                "SELECT enumlabel FROM pg_enum WHERE enumtypid = (" + TYPE + ") ORDER BY enumsortorder",
                home.schema(),
                type);
    }

    @Override
    protected List<String> keyOf(Table.Home home, String name) throws SQLException {
        return Sql.texts(connection, KEY, home.qualify(name, dialect));
    }

    @Override
    protected List<Link> linksTo(Table parent) throws SQLException {
        return Sql.list(
                connection,
                LINKS,
                row -> new Link(
                        homeCalled(row.getString(1)),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5)),
                parent.sql());
    }

    @Override
    public boolean spellsTypesExactly() {
        return true;
    }

    @Override
    public boolean hasTextForm(DbColumn column) {
        return true;
    }

    /** An extension's type, or a composite, has to be there already. */
    @Override
    public @Nullable String typeLike(Declared source, boolean becomesKey) throws SQLException {
        String type = source.type();
        if (!PostgresCopyRules.isCommon(type) && !knownTypes.containsKey(type)) {
            knownTypes.put(type, exists(type));
        }
        return knownTypes.getOrDefault(type, true) ? type : null;
    }

    private boolean exists(String type) throws SQLException {
        return !Sql.texts(connection, "SELECT 1 WHERE to_regtype(?) IS NOT NULL", type)
                .isEmpty();
    }

    @Override
    public String wideDecimal(int digits, int places) {
        return digits == 0 || digits > 1000 ? "NUMERIC" : "NUMERIC(" + digits + "," + places + ")";
    }

    /** The server would cut it short. */
    @Override
    public boolean isTooLong(String name) {
        return name.getBytes(UTF_8).length > NAME_BYTES;
    }

    @Override
    public boolean tellsNamesApartByCase() {
        return true;
    }

    @Override
    public List<String> provide(Enumeration type) throws SQLException {
        String name = type.home().qualify(type.name(), dialect);
        List<String> labels = type.labels();
        if (Sql.texts(connection, TYPE, type.home().schema(), type.name()).isEmpty()) {
            return List.of(labels.stream()
                    .map(PostgresCopyRules::quoted)
                    .collect(joining(", ", "CREATE TYPE " + name + " AS ENUM (", ")")));
        }
        List<String> present = labelsOf(type.home(), type.name());
        List<String> statements = new ArrayList<>();
        for (int at = labels.size() - 1; at >= 0; at--) {
            if (!present.contains(labels.get(at))) {
                String place = at + 1 < labels.size() ? " BEFORE " + PostgresCopyRules.quoted(labels.get(at + 1)) : "";
                statements.add("ALTER TYPE " + name + " ADD VALUE " + PostgresCopyRules.quoted(labels.get(at)) + place);
            }
        }
        return statements;
    }
}
