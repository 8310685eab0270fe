package dev.tributary.testing.tds;

import static dev.tributary.testing.tds.Rows.row;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The procedures that describe tables. */
record CatalogProcedures(TdsSession session) {
    Rows tables(String pattern, String schema, String database) {
        if (!pattern.matches("%|\\w+")) {
            throw new NotUnderstood("sp_tables for " + pattern);
        }
        return Rows.of(
                "TABLE_QUALIFIER, TABLE_OWNER, TABLE_NAME, TABLE_TYPE, REMARKS",
                matching(pattern.equals("%") ? null : pattern, schema, database)
                        .map(table -> row(table.database(), table.schema(), table.name(), "TABLE", null)));
    }

    Rows primaryKeys(String name, String schema, String database) {
        return Rows.of(
                "TABLE_QUALIFIER, TABLE_OWNER, TABLE_NAME, COLUMN_NAME, KEY_SEQ smallint, PK_NAME",
                matching(name, schema, database)
                        .flatMap(table -> table.constraints().stream()
                                .filter(key -> key.type().equals("PRIMARY KEY"))
                                .map(key -> row(
                                        table.database(),
                                        table.schema(),
                                        table.name(),
                                        key.column(),
                                        key.place(),
                                        key.name()))));
    }

    /** As the driver's batch round sp_fkeys gives them, from its six arguments. */
    Rows foreignKeys(List<String> names) {
        List<TdsTable> parents =
                matching(names.get(0), names.get(1), names.get(2)).toList();
        return Rows.of(
                "PKTABLE_CAT, PKTABLE_SCHEM, PKTABLE_NAME, PKCOLUMN_NAME, FKTABLE_CAT, FKTABLE_SCHEM, FKTABLE_NAME,"
                        + " FKCOLUMN_NAME, KEY_SEQ smallint, UPDATE_RULE int, DELETE_RULE int, FK_NAME, PK_NAME,"
                        + " DEFERRABILITY smallint",
                matching(names.get(3), names.get(4), names.get(5))
                        .flatMap(child -> child.constraints().stream()
                                .flatMap(key -> parents.stream()
                                        .filter(parent ->
                                                Integer.valueOf(parent.id()).equals(key.parent()))
                                        .map(parent -> row(
                                                parent.database(),
                                                parent.schema(),
                                                parent.name(),
                                                keyColumn(parent, key.place()),
                                                child.database(),
                                                child.schema(),
                                                child.name(),
                                                key.column(),
                                                key.place(),
                                                3,
                                                key.cascades() ? 0 : 3,
                                                key.name(),
                                                null,
                                                7)))));
    }

    /** A reference is taken to be to the primary key. */
    private static String keyColumn(TdsTable parent, int place) {
        return parent.constraints().stream()
                .filter(key -> key.type().equals("PRIMARY KEY") && key.place() == place)
                .map(Constraint::column)
                .findFirst()
                .orElse(null);
    }

    /** Only their names. The driver wants all of JDBC's columns to be there. */
    Rows columns(List<String> names) {
        int width = 24;
        return Rows.of(
                "TABLE_NAME, COLUMN_NAME, COLUMN_DEF" + ", OTHER int".repeat(width - 3),
                matching(names.get(0), names.get(1), names.get(2))
                        .flatMap(table -> table.columns().stream()
                                .map(column -> Arrays.copyOf(row(table.name(), column.name()), width))));
    }

    private Stream<TdsTable> matching(String name, String schema, String database) {
        if (database != null && !database.equalsIgnoreCase(session.database)) {
            throw new SqlError(15250, SqlError.Ends.SCOPE, "The qualifier must be the name of the current database.");
        }
        return session.server
                .catalog
                .tablesOf(session.database)
                .filter(table -> schema == null || table.schema().equalsIgnoreCase(schema))
                .filter(table -> name == null || table.name().equalsIgnoreCase(name));
    }
}
