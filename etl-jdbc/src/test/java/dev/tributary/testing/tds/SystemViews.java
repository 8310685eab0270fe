package dev.tributary.testing.tds;

import static dev.tributary.testing.tds.Rows.row;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The catalog's views, with the columns that we and the driver use. */
final class SystemViews {
    private SystemViews() {}

    static Optional<Rows> find(Token name, TdsSession session) {
        String schema = session.schemaOf(name).toLowerCase(Locale.ROOT);
        return schema.equals("sys") || schema.equals("information_schema")
                ? Optional.of(
                        view(name.name().toLowerCase(Locale.ROOT), session.databaseOf(name), session.server.catalog))
                : Optional.empty();
    }

    private static Rows view(String name, String database, TdsCatalog catalog) {
        List<TdsTable> tables =
                catalog.tablesOf(catalog.database(database).name).toList();
        return switch (name) {
            case "databases" ->
                Rows.of(
                        "name, snapshot_isolation_state tinyint, is_read_committed_snapshot_on bit",
                        catalog.databases.values().stream()
                                .map(each -> row(each.name, each.allowsSnapshots ? 1 : 0, false)));
            case "schemas" ->
                Rows.of("name", catalog.database(database).schemas.stream().map(each -> row(each)));
            case "tables" ->
                Rows.of("object_id int, name", tables.stream().map(table -> row(table.id(), table.name())));
            case "columns" ->
                Rows.of(
                        "object_id int, column_id int, name, collation_name, is_computed bit",
                        tables.stream()
                                .flatMap(table -> table.columns().stream()
                                        .map(column -> row(
                                                table.id(),
                                                table.columns().indexOf(column) + 1,
                                                column.name(),
                                                column.collation(),
                                                false))));
            case "triggers" ->
                Rows.of(
                        "parent_id int, name",
                        tables.stream()
                                .flatMap(table ->
                                        table.triggers().stream().map(trigger -> row(table.id(), trigger.name()))));
            case "foreign_keys" ->
                Rows.of(
                        "parent_object_id int, referenced_object_id int",
                        tables.stream()
                                .flatMap(table -> table.constraints().stream()
                                        .filter(key -> key.parent() != null)
                                        .map(key -> row(table.id(), key.parent()))));
            case "constraint_column_usage" ->
                Rows.of(
                        "TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME",
                        tables.stream()
                                .flatMap(table -> table.constraints().stream()
                                        .map(each -> row(table.schema(), table.name(), each.name(), each.column()))));
            case "indexes" ->
                Rows.of(
                        "object_id int, ignore_dup_key bit",
                        tables.stream().map(table -> row(table.id(), catalog.ignoringDuplicates.contains(table.id()))));
            // As for a login without VIEW SERVER STATE.
            case "dm_exec_requests" -> Rows.of("session_id int, blocking_session_id int", Stream.empty());
            default -> throw new NotUnderstood("the view " + name);
        };
    }
}
