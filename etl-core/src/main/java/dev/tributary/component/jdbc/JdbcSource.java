package dev.tributary.component.jdbc;

import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.connection.jdbc.JdbcConnection;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.TableOrQuery;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Node;
import dev.tributary.plan.SortKeys;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Reads a table or a query.")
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
        List<SourceColumn> read = RelationColumns.of(relation, columns, binder);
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
}
