package dev.tributary.connection.jdbc;

import dev.tributary.runtime.TaskThread;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All the rows of one query, through an {@link Export} where that gives the same values, or else through a cursor. */
public final class ResultStream implements AutoCloseable {
    private final FlowReader reading;
    private final PreparedStatement statement;
    private final @Nullable Export export;
    private final Feed feed;
    private final boolean mayGoOn;
    private boolean exhausted;
    private @Nullable ResultSpool rest;

    private interface Feed {
        ResultBatches.@Nullable Fetched next() throws SQLException;
    }

    /** {@code batchesOf} is given the result's columns. */
    public ResultStream(FlowReader reading, String sql, Function<List<DbColumn>, ResultBatches> batchesOf)
            throws SQLException {
        this.reading = reading;
        Relation relation = reading.relation();
        Dialect dialect = relation.database().dialect();
        mayGoOn = relation.query() != null
                && !dialect.transactions().noticesChanges()
                && dialect.givesManyResults()
                && relation.query().mayCall(dialect);
        statement = reading.prepare(sql);
        try {
            Export quick = reading.export(sql)
                    .filter(offered -> batchesOf.apply(offered.columns()).canRead(offered))
                    .orElse(null);
            export = quick;
            feed = quick == null ? cursor(batchesOf) : exported(quick, reading, batchesOf.apply(quick.columns()));
        } catch (SQLException | RuntimeException failure) {
            Statements.abandon(statement, false);
            throw failure;
        }
        reading.follow(this);
    }

    private Feed cursor(Function<List<DbColumn>, ResultBatches> batchesOf) throws SQLException {
        ResultSet rows = mayGoOn ? firstResult() : statement.executeQuery();
        ResultBatches batches = batchesOf.apply(DbColumn.of(rows.getMetaData()));
        return () -> batches.fetch(rows);
    }

    /** A procedure may give counts before its rows. */
    private ResultSet firstResult() throws SQLException {
        boolean isRows = statement.execute();
        while (!isRows && statement.getUpdateCount() >= 0) {
            isRows = statement.getMoreResults();
        }
        if (!isRows) {
            throw new SQLException("it gives no result. Run it with a <sql> task");
        }
        return statement.getResultSet();
    }

    private static Feed exported(Export export, FlowReader reading, ResultBatches batches) {
        reading.follow(export);
        return () -> batches.fetch(export);
    }

    /** The next rows, or null at the end. */
    public ResultBatches.@Nullable Fetched next() throws SQLException {
        return rest == null ? fetch() : rest.next();
    }

    /** Frees the connection for another reader. */
    void spoolRest() {
        try {
            for (ResultBatches.Fetched fetched; (fetched = fetch()) != null; ) {
                TaskThread.stopIfCancelled();
                if (rest == null) {
                    rest = new ResultSpool(fetched.types(), reading.context().resources());
                }
                rest.add(fetched);
            }
        } catch (SQLException failure) {
            throw reading.relation().database().failure("read " + reading.relation(), failure);
        }
    }

    private ResultBatches.@Nullable Fetched fetch() throws SQLException {
        if (exhausted) {
            return null;
        }
        ResultBatches.Fetched fetched = feed.next();
        exhausted = fetched == null;
        if (exhausted && mayGoOn) {
            Statements.drain(
                    statement,
                    statement.getMoreResults(),
                    reading.relation().database().dialect(),
                    rows -> 0L);
        }
        return fetched;
    }

    @Override
    public void close() {
        if (export != null) {
            export.close();
        }
        if (rest != null) {
            rest.close();
        }
        Statements.abandon(statement, exhausted);
        exhausted = true;
    }
}
