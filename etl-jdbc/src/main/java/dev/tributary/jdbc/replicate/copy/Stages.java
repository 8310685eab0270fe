package dev.tributary.jdbc.replicate.copy;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.replicate.copy.RowTransfer.Pair;
import dev.tributary.jdbc.replicate.plan.Side;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The staging tables of one run, in the target's transaction. */
final class Stages {
    private final Side target;
    private final List<String> made = new ArrayList<>();

    Stages(Side target) {
        this.target = target;
    }

    /** An empty table with some of a target's columns. {@code isIndexed} has it refuse a key that comes twice. */
    Table create(Table.Home home, List<Pair> columns, List<Pair> key, boolean isIndexed) throws SQLException {
        JdbcDialect dialect = target.dialect();
        List<Declared> declared = columns.stream()
                .map(column -> new Declared(
                        column.declared().name(), column.declared().type(), !key.contains(column), false, null))
                .toList();
        String unique = key.stream()
                .map(column -> dialect.quote(column.column().name()))
                .collect(joining(", ", ", UNIQUE (", ")"));
        String name = "tributary_stage_" + made.size();
        String sql = target.rules()
                .createStage(home, name, TargetShape.definitions(declared, dialect) + (isIndexed ? unique : ""));
        made.add(sql);
        List<DbColumn> plain = columns.stream()
                .map(column -> column.column().asIdentity(false))
                .toList();
        return new Table(home, name, sql, plain);
    }

    void dropAll() throws SQLException {
        for (String table : made) {
            target.rules().dropStage(table);
        }
    }
}
