package dev.tributary.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Export;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.read.ResultBatches.Fetched;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.transactions.FlowReader;
import dev.tributary.runtime.TaskThread;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All the rows of one query, through an {@link Export} where that gives the same values, or else through a cursor. */
public final class ResultStream implements AutoCloseable {
    private final FlowReader reader;
    private final JdbcDialect dialect;
    private final PreparedStatement statement;
    private final @Nullable Export export;
    private final @Nullable ResultSet cursor;
    private final ResultBatches batches;

    /** Whether it may run a procedure, which may give counts before its rows and fail after them. */
    private final boolean mayGoOn;

    private boolean exhausted;
    private @Nullable ResultSpool rest;

    /** {@code batchesOf} is given the result's columns. */
    public ResultStream(FlowReader reader, String sql, Function<List<DbColumn>, ResultBatches> batchesOf)
            throws SQLException {
        this(reader, sql, reader.relation.arguments(), batchesOf);
    }

    /** For SQL that has more parameters than the relation. */
    public ResultStream(
            FlowReader reader, String sql, Arguments arguments, Function<List<DbColumn>, ResultBatches> batchesOf)
            throws SQLException {
        this.reader = reader;
        dialect = reader.relation.dialect();
        BoundSql query = reader.relation.query();
        mayGoOn = query != null
                && !dialect.noticesChanges()
                && !dialect.has(Feature.ONE_RESULT_PER_CALL)
                && query.mayCall();
        statement = reader.prepare(sql);
        try {
            arguments.bind(statement, dialect);
            export = !arguments.isEmpty()
                    ? null
                    : reader.export(
                                    sql,
                                    offered ->
                                            batchesOf.apply(offered.columns()).canRead(offered))
                            .orElse(null);
            cursor = export != null ? null : mayGoOn ? firstResult() : statement.executeQuery();
            batches = batchesOf.apply(
                    export != null
                            ? export.columns()
                            : DbColumn.of(requireNonNull(cursor).getMetaData()));
        } catch (SQLException | RuntimeException failure) {
            closeStatement();
            throw failure;
        }
        reader.whenInTheWay(() -> reader.relation.database().run("read " + reader.relation, this::spoolRest));
    }

    private ResultSet firstResult() throws SQLException {
        for (boolean isRows = statement.execute(); !isRows; isRows = statement.getMoreResults()) {
            if (statement.getUpdateCount() < 0) {
                throw new SQLException("it gives no result. Run it with a <sql> task");
            }
        }
        return statement.getResultSet();
    }

    /** The next rows, or null at the end. */
    public @Nullable Fetched next() throws SQLException {
        return rest == null ? fetch() : rest.next();
    }

    private void spoolRest() throws SQLException {
        for (Fetched fetched = fetch(); fetched != null; fetched = fetch()) {
            TaskThread.stopIfCancelled();
            if (rest == null) {
                rest = new ResultSpool(batches.types(), reader.context.resources());
            }
            rest.add(fetched.conversion().get());
        }
    }

    private @Nullable Fetched fetch() throws SQLException {
        if (exhausted) {
            return null;
        }
        Fetched fetched = export != null ? batches.fetch(export) : batches.fetch(requireNonNull(cursor));
        exhausted = fetched == null;
        if (exhausted && mayGoOn) {
            dialect.drain(statement, statement.getMoreResults(), rows -> 0L);
        }
        return fetched;
    }

    /** One with rows to go is cancelled first, since some drivers would read them all in order to close. */
    private void closeStatement() {
        if (!exhausted) {
            Sql.endQuietly(statement::cancel);
        }
        Sql.endQuietly(statement);
        exhausted = true;
    }

    @Override
    public void close() {
        if (export != null) {
            export.close();
        }
        if (rest != null) {
            rest.close();
        }
        closeStatement();
    }
}
