package dev.tributary.component.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.Loading;
import dev.tributary.connection.jdbc.Sql;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.connection.jdbc.TableName;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.OperatorContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What a destination does to its table as a whole. */
final class TableUpkeep {
    private TableUpkeep() {}

    /** {@code key} has the indexes of the primary key's columns. */
    static void create(TableName created, Schema schema, List<Integer> key, Database database, OperatorContext context)
            throws SQLException {
        FlowConnection flow = FlowConnection.of(database, context);
        Connection connection = flow.connection();
        Dialect dialect = database.dialect();
        dialect.checkNew(created.simpleName(), schema.names());
        List<String> names = new ArrayList<>();
        StringJoiner parts = new StringJoiner(", ", " (", ")");
        for (Column column : schema.columns()) {
            boolean isKey = key.contains(names.size());
            String name = dialect.quote(dialect.asIfUnquoted(column.name(), connection));
            names.add(name);
            parts.add(
                    name + " " + dialect.ddlOf(column.type(), isKey) + (isKey || column.required() ? " NOT NULL" : ""));
        }
        if (!key.isEmpty()) {
            parts.add(key.stream().map(names::get).collect(joining(", ", "PRIMARY KEY (", ")")));
        }
        String table = created.quotedAsNew(connection, dialect);
        context.log("CREATE TABLE " + table + parts);
        flow.define("CREATE TABLE " + table + parts, table);
    }

    static long count(Loading loading) throws SQLException {
        return Sql.list(
                        loading.connection(),
                        "SELECT COUNT(*) FROM " + loading.table().sql(),
                        row -> row.getLong(1))
                .get(0);
    }

    /** Deletes every row, unless a foreign key would carry that on to another table. */
    static void empty(Loading loading) throws SQLException {
        Table table = loading.table();
        for (Loading.Follower child : loading.followers()) {
            String sql = child.home().qualify(child.table(), loading.dialect());
            if (!sql.equals(table.sql())
                    && Sql.hasRows(
                            loading.connection(),
                            "SELECT 1 FROM " + sql + " WHERE "
                                    + loading.dialect().quote(child.column()) + " IS NOT NULL")) {
                throw RunFailure.other(
                        "replacing " + table + " would also delete or change the rows of table " + child.table()
                                + ", whose foreign key follows it. Replace that table too, further down in this flow, or use mode=\"upsert\".");
            }
        }
        loading.deleteAll();
    }
}
