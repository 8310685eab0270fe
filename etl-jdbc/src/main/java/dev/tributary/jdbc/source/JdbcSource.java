package dev.tributary.jdbc.source;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.database.TableOrQuery;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.jdbc.connection.JdbcConnection;
import dev.tributary.jdbc.read.RelationColumns;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.jdbc.transactions.Relation;
import dev.tributary.lineage.Dataset;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.SortKeys;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import dev.tributary.state.cursor.CursorOptions;
import dev.tributary.state.cursor.CursorPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Reads a table or a query.")
@Element("jdbc-source")
public record JdbcSource(
        @Doc(JdbcConnection.DOC) String connection,
        @Group TableOrQuery rows,

        @Doc("The order to give the rows in, whatever the database's own collation.") @Nullable
        SortKeys orderBy,

        @Group CursorOptions incremental,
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
        CursorPlan cursor = incremental.isGiven()
                ? new CursorPlan(
                        incremental,
                        connection + ":" + (rows.table() == null ? "query" : rows.table()),
                        columns,
                        binder)
                : null;
        rows.requireOne();
        Relation relation = Relation.of(rows, JdbcConnection.named(connection, binder), binder);
        List<SourceColumn> read = RelationColumns.of(relation, columns, binder);
        RowChecks ordered = orderBy == null ? checks : new RowChecks(orderBy, checks.collation(), checks.errors());
        Position place = binder.position();
        String origin = relation.table() != null
                ? relation.toString()
                : "query on line " + place.line() + " of " + place.file();
        Scan scan = new Scan(relation, origin, new SourcePlan(read, null, ordered, binder), ordering(), "", 0);
        if (cursor != null) {
            return CursorScan.node(this, scan, cursor, binder);
        }
        return binder.mayBeSpread() ? scan.node().distributed(distribution(scan, binder)) : scan.node();
    }

    @Override
    public Dataset dataset(Binder binder) {
        return JdbcConnection.named(connection, binder)
                .dataset(rows.table() == null ? null : rows.table().text(), binder);
    }

    /** An ignored error would turn a key to NULL after the database had sorted by it. */
    private Scan.Order ordering() {
        if (orderBy == null) {
            return Scan.Order.AS_IT_COMES;
        }
        return checks.errors().onError() == ErrorOptions.OnError.IGNORE ? Scan.Order.HERE : Scan.Order.ANYWHERE;
    }

    private Distribution distribution(Scan whole, ComponentBinder binder) {
        Relation relation = whole.relation();
        TableName table = relation.table();
        if (table == null || checks.sortedBy() != null) {
            return new Distribution.Single("only a table without sorted-by is read in ranges");
        }
        if (!relation.database().address().isOnAServer() || binder.transaction() != null) {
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
        SourcePlan plan = new SourcePlan(whole.plan().columns(), null, checks, binder);
        Scan unordered = new Scan(relation, whole.origin(), plan, Scan.Order.AS_IT_COMES, "", 0);
        Distribution ranges = new Distribution.InSplits(new TableRanges(unordered, key));
        if (orderBy == null) {
            return ranges;
        }
        Node reader = unordered.node().withMainOutputAs(Distribution.InStages.BETWEEN);
        return new Distribution.ThenSorted(
                reader.distributed(ranges), whole.plan().ordering());
    }
}
