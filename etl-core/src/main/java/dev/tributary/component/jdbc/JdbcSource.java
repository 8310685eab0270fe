package dev.tributary.component.jdbc;

import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.connection.jdbc.Coercion;
import dev.tributary.connection.jdbc.DbColumn;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.JdbcConnection;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.TableOrQuery;
import dev.tributary.data.Type;
import dev.tributary.data.Widening;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Node;
import dev.tributary.plan.SortKeys;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table or a query. */
@Element("jdbc-source")
public record JdbcSource(
        @Doc(JdbcConnection.DOC) String connection,
        @Group TableOrQuery rows,

        @Doc("The order to give the rows in, whatever the database's own collation.") @Nullable
        SortKeys orderBy,

        @Group RowChecks checks,

        @Doc("The columns to read. With none, all are read, in the types that the database gives them.")
        List<SourceColumn> columns)
        implements Component {
    public JdbcSource {
        if (orderBy != null && checks.sortedBy() != null) {
            throw new Mistake("order-by makes an order, and sorted-by claims that the query has one. Remove one.");
        }
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Relation relation = rows.bind(connection, binder);
        Dialect dialect = relation.database().dialect();
        List<SourceColumn> read = !columns.isEmpty()
                ? columns
                : relation.inspect(
                        binder,
                        found -> found.stream()
                                .map(column ->
                                        SourceColumn.found(binder.position(), column.name(), dialect.typeOf(column)))
                                .toList());
        if (!columns.isEmpty() && binder.mayConnect()) {
            binder.attempt(() -> relation.inspect(binder, found -> compare(found, relation, binder)));
        } else if (!columns.isEmpty() && !binder.isRunning()) {
            binder.unchecked("the columns of " + relation + ". Validate with --connect to compare them.");
        }
        SourcePlan plan = new SourcePlan(
                read,
                null,
                orderBy == null ? checks : new RowChecks(orderBy, checks.collation(), checks.errors()),
                binder);
        String origin = relation.table() != null
                ? relation.toString()
                : "query on line " + binder.position().line() + " of "
                        + binder.position().file();
        return plan.runBy((context, output) -> new JdbcSourceOperator(this, relation, origin, plan, output, context));
    }

    private List<DbColumn> compare(List<DbColumn> found, Relation relation, Binder binder) {
        Dialect dialect = relation.database().dialect();
        return Mistake.mapAll(columns, declared -> {
            DbColumn column = DbColumn.named(declared.nameAtSource(), found, relation.toString());
            Type real = dialect.typeOf(column);
            String both = "column \"" + declared.name() + "\" is declared as "
                    + declared.type().withArticle() + ", but is " + real.withArticle() + " in " + relation;
            if (dialect.keepsToItsTypes() && !Coercion.isPossible(real, declared.type(), dialect)) {
                throw new Mistake(both + ". Declare it as that.");
            }
            if (dialect.keepsToItsTypes()
                    && Widening.common(real, declared.type())
                            .filter(wider -> !wider.equals(declared.type()))
                            .isPresent()) {
                binder.warning(both + ". A value that does not fit will be a row error.");
            }
            return column;
        });
    }
}
