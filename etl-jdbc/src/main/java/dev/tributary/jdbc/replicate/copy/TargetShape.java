package dev.tributary.jdbc.replicate.copy;

import static java.util.stream.Collectors.joining;

import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.jdbc.dialect.Catalogue.Shape;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.replicate.copy.RowTransfer.Pair;
import dev.tributary.jdbc.replicate.plan.ColumnPlan;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A table of the target, with the source's column for each that is written. Those that it computes itself are not. */
record TargetShape(Shape shape, List<Pair> columns) {

    static TargetShape of(TablePlan plan, Shape shape) {
        List<Pair> columns = new ArrayList<>();
        for (ColumnPlan column : plan.columns()) {
            int at = plan.indexIn(shape, column);
            if (!shape.columns().get(at).generated()) {
                columns.add(new Pair(
                        column, shape.table().columns().get(at), shape.columns().get(at)));
            }
        }
        return new TargetShape(shape, columns);
    }

    static TargetShape read(TablePlan plan, String name, Side target) throws SQLException {
        return of(plan, target.catalogue().shapeOf(plan.home(), name));
    }

    /** The statement that creates a plan's table under a name, without its key if that is to come after the rows. */
    static String definition(TablePlan plan, String name, Side target) {
        JdbcDialect dialect = target.dialect();
        String key = plan.key().isEmpty() || target.rules().addsKeysLast()
                ? ""
                : ", PRIMARY KEY (" + keyOf(plan, dialect) + ")";
        return "CREATE TABLE " + plan.home().qualify(name, dialect) + " ("
                + definitions(plan.columns().stream().map(ColumnPlan::wanted).toList(), dialect) + key + ")";
    }

    static String definitions(List<Declared> columns, JdbcDialect dialect) {
        return columns.stream()
                .map(column -> dialect.quote(column.name()) + " " + column.type()
                        + (column.nullable() ? dialect.has(Feature.GO_SEPARATOR) ? " NULL" : "" : " NOT NULL"))
                .collect(joining(", "));
    }

    private static String keyOf(TablePlan plan, JdbcDialect dialect) {
        return plan.key().stream().map(column -> dialect.quote(column.name())).collect(joining(", "));
    }

    /** Completes a table that {@link #definition} has made, once it has its rows. */
    void addKey(TablePlan plan, Side target) throws SQLException {
        if (!plan.key().isEmpty() && target.rules().addsKeysLast()) {
            target.execute(
                    target.rules().addKey(table().sql(), plan.home(), plan.name(), keyOf(plan, target.dialect())));
        }
    }

    Table table() {
        return shape.table();
    }

    /** Whether it has columns of the user's, whose values only an update keeps. */
    boolean hasOwnColumns() {
        return shape.columns().stream().filter(column -> !column.generated()).count() > columns.size();
    }
}
