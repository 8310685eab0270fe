package dev.tributary.jdbc.replicate.copy;

import static java.util.Objects.requireNonNull;

import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Export;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.read.ResultBatches;
import dev.tributary.jdbc.read.ResultBatches.Fetched;
import dev.tributary.jdbc.read.ResultBatches.Field;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.runtime.Limits;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a query that has no parameters, through an {@link Export} where that gives the same values. */
final class SourceRows implements AutoCloseable {
    private final ResultBatches batches;
    private final @Nullable Export export;
    private @Nullable Statement statement;
    private @Nullable ResultSet cursor;
    private boolean exhausted;

    SourceRows(Side source, String sql, List<Field> fields, Limits limits) throws SQLException {
        JdbcDialect dialect = source.dialect();
        batches = new ResultBatches(fields, dialect, limits);
        export = dialect.export(sql, source.connection(), limits)
                .filter(batches::canRead)
                .orElse(null);
        if (export == null) {
            cursor = query(source, sql, 0);
            statement = cursor.getStatement();
        }
    }

    /** The caller closes the result's statement. {@code mostRows} is 0 for all. */
    static ResultSet query(Side source, String sql, int mostRows) throws SQLException {
        // There a prepared statement would take the operator ? for a parameter.
        boolean isPlain = source.dialect().has(Feature.QUESTION_OPERATORS);
        Statement statement = isPlain
                ? source.connection().createStatement()
                : source.dialect().prepareQuery(sql, source.connection());
        try {
            statement.setFetchSize(source.dialect().firstFetchSize());
            statement.setMaxRows(mostRows);
            return isPlain ? statement.executeQuery(sql) : ((PreparedStatement) statement).executeQuery();
        } catch (SQLException failure) {
            Sql.endQuietly(statement);
            throw failure;
        }
    }

    /** Empty at the end. */
    Optional<Fetched> next() throws SQLException {
        Fetched fetched = export != null ? batches.fetch(export) : batches.fetch(requireNonNull(cursor));
        exhausted = fetched == null;
        return Optional.ofNullable(fetched);
    }

    /** Some drivers would read all the rest in order to close. */
    @Override
    public void close() {
        if (statement != null && !exhausted) {
            Sql.endQuietly(statement::cancel);
        }
        Sql.endQuietly(export);
        Sql.endQuietly(statement);
    }
}
