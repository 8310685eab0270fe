package dev.tributary.component.jdbc;

import dev.tributary.component.sort.Sort;
import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.connection.jdbc.JdbcConnection;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.Relations;
import dev.tributary.connection.jdbc.TableName;
import dev.tributary.database.TableOrQuery;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Projection;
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
        rows.requireOne();
        Relation relation = Relations.of(rows, JdbcConnection.named(connection, binder), binder);
        List<SourceColumn> read = binder.inspect(() -> RelationColumns.of(relation, columns, binder));
        SourcePlan plan = new SourcePlan(
                read,
                null,
                orderBy == null ? checks : new RowChecks(orderBy, checks.collation(), checks.errors()),
                binder);
        String origin = relation.table() != null
                ? relation.toString()
                : "query on line " + binder.position().line() + " of "
                        + binder.position().file();
        Node node = plan.runBy((context, output) ->
                new JdbcSourceOperator(this, relation, origin, JdbcSourceOperator.Part.WHOLE, plan, output, context));
        return binder.mayBeSpread() ? node.distributed(distribution(relation, plan, origin, binder)) : node;
    }

    private Distribution distribution(Relation relation, SourcePlan plan, String origin, ComponentBinder binder) {
        TableName table = relation.table();
        if (table == null || checks.sortedBy() != null) {
            return new Distribution.Single("only a table without sorted-by is read in ranges");
        }
        if (!relation.isOnAServer() || binder.transaction() != null) {
            return new Distribution.Single(
                    "no other machine can see an embedded database, or into a sequence's transaction");
        }
        boolean mayAsk = binder.isRunning() || binder.mayConnect();
        List<String> key = binder.inspect(() -> mayAsk
                ? relation.database().inspect(binder, table.simpleName(), open -> TableRanges.keyOf(relation, open))
                : List.of());
        if (mayAsk && key.isEmpty()) {
            return new Distribution.Single(relation + " has no primary key that begins with an integer");
        }
        JdbcSource anyOrder = new JdbcSource(connection, rows, null, checks, columns);
        SourcePlan unordered = new SourcePlan(plan.columns(), null, checks, binder);
        Distribution ranges = new Distribution.InSplits(new TableRanges(
                relation,
                key,
                plan.columns().size(),
                (context, part) -> new JdbcSourceOperator(
                        anyOrder, relation, origin, part, unordered, unordered.outputTo(context), context)));
        if (orderBy == null) {
            return ranges;
        }
        Node reader = unordered.runBy((context, output) -> new JdbcSourceOperator(
                anyOrder, relation, origin, JdbcSourceOperator.Part.WHOLE, unordered, output, context));
        Projection all = Columns.parse(Columns.ALL).resolve(plan.schema());
        return new Distribution.InStages(
                reader.withMainOutputAs(Distribution.InStages.BETWEEN).distributed(ranges),
                Sort.node(Distribution.InStages.between(plan.schema()), plan.ordering(), all, false));
    }
}
