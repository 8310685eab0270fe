package dev.tributary.jdbc.replicate;

import dev.tributary.jdbc.connection.JdbcConnection;
import dev.tributary.jdbc.replicate.copy.ReplicaKind;
import dev.tributary.jdbc.replicate.copy.Replication;
import dev.tributary.jdbc.replicate.log.LogCursor;
import dev.tributary.jdbc.replicate.plan.TableChoice;
import dev.tributary.jdbc.replicate.plan.TablePatterns;
import dev.tributary.jdbc.replicate.plan.TableSelection;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.WritesDatabase;
import dev.tributary.state.StateSlot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc(
        "Copies tables from one snapshot of a database into one transaction of another, and creates those that are missing.")
@Element("replicate")
@WritesDatabase("to")
public record Replicate(
        @Doc("The `jdbc-connection` to read.") String from,
        @Doc("The `jdbc-connection` to write.") String to,

        @Doc("The tables to copy, such as `orders, sales.*`. By default those of the `<table>` children, or else `*`.")
        @Nullable
        TablePatterns tables,

        @Doc("The tables to leave out of those, such as `tmp_*`.") @Nullable
        TablePatterns exclude,

        @Doc("The schema for the copies, which is created if it is missing. By default, the connection's own.")
        @Nullable
        String schema,

        @Doc(
                "A column that grows with each change of a row, or `log` for PostgreSQL's write-ahead log. Without it, all rows are replaced.")
        @Nullable
        String cursor,

        @Doc("How far behind the cursor's highest value a row may still turn up, as for `jdbc-source`.") @Nullable
        String lag,

        @Doc(
                "Whether a table that follows a cursor loses the rows that the source no longer has. By default, only with `log`.")
        @Nullable
        Boolean deletes,

        @Doc("What differs for one table.") List<TableChoice> choices)
        implements Task {

    @Override
    public Action bind(Binder binder) {
        LogCursor log = new LogCursor(() -> JdbcConnection.named(from, binder), () -> JdbcConnection.named(to, binder));
        StateSlot slot =
                binder.state(new ReplicaKind(log, TableSelection.mayFollowLog(cursor, choices)), "tables of " + from);
        Database source = binder.attempt(() -> JdbcConnection.named(from, binder));
        Database target = JdbcConnection.named(to, binder);
        source = binder.require(source);
        Map<TableChoice, String> filters = new HashMap<>();
        for (TableChoice choice : choices) {
            choice.filter(source.dialect(), binder).ifPresent(sql -> filters.put(choice, sql));
        }
        TablePatterns wanted = tables == null && choices.isEmpty() ? TablePatterns.ALL : tables;
        TableSelection selection = new TableSelection(wanted, exclude, schema, cursor, lag, deletes, choices, filters);
        if (selection.mayFollowLog()) {
            LogCursor.check(source, binder);
        }
        Replication replication = new Replication(source, target, selection, slot, log, binder);
        Database.checkIfConnected(binder, "the tables of " + from, replication::check);
        return replication::run;
    }

    @Override
    public boolean isSafeToRepeat() {
        return true;
    }
}
