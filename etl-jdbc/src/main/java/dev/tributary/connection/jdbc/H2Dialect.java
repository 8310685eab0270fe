package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** H2, embedded or as a server. */
final class H2Dialect extends Dialect {
    private static final String PREFIX = "jdbc:h2:";
    private static final Pattern FILE = Pattern.compile("jdbc:h2:(?:file:)?+(?!\\w{2,}:|~)([^;]*)(.*)", Pattern.DOTALL);
    private static final String TRACE = "TRACE_LEVEL_FILE";
    private static final int GENERAL_ERROR = 50000;
    private static final int LOCK_TIMEOUT = 50200;
    private static final int ALREADY_IN_USE = 90020;
    static final int ADMIN_RIGHTS_REQUIRED = 90040;
    private static final Set<Integer> LOST = Set.of(90067, 90098, 90121);

    @Override
    DriverArtifact driver() {
        return new DriverArtifact("org.h2.Driver", "com.h2database", "h2", "2.5.252");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        Matcher file = FILE.matcher(url);
        if (file.matches()) {
            return Location.ofFile(
                    PREFIX, file.group(1).replaceFirst("\\.mv\\.db$", ""), ".mv.db", file.group(2), baseDirectory);
        }
        // Without a name, each connection would have a database of its own.
        return new Location(url.replaceFirst("^jdbc:h2:mem:(?=;|$)", "$0unnamed-" + baseDirectory.hashCode()), null);
    }

    /** The trace file would repeat every refused row, with its values, and every try to open a file that is held. */
    @Override
    Map<String, String> options() {
        return Map.of(TRACE, "0");
    }

    @Override
    @Nullable
    Connection connect(Driver driver, String url, Properties properties) throws SQLException {
        try {
            return driver.connect(url, properties);
        } catch (SQLException failure) {
            if (failure.getErrorCode() != ADMIN_RIGHTS_REQUIRED || properties.remove(TRACE) == null) {
                throw failure;
            }
            return driver.connect(url, properties);
        }
    }

    @Override
    void prepare(Connection connection) throws SQLException {
        Sql.execute(connection, "SET TIME ZONE 'UTC'; SET LAZY_QUERY_EXECUTION TRUE");
    }

    @Override
    boolean isHeldElsewhere(SQLException failure) {
        return failure.getErrorCode() == ALREADY_IN_USE;
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return innermost(failure).getErrorCode() == LOCK_TIMEOUT;
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.DOLLAR_QUOTES, SqlSyntax.NESTED_COMMENTS, SqlSyntax.SLASH_COMMENTS);
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return orderByValueWithNullLowest(column, descending);
    }

    /** FLOAT(24) is a REAL that calls itself a FLOAT. */
    @Override
    boolean isSinglePrecision(DbColumn column) {
        return column.isOfType("real");
    }

    @Override
    public Type typeOf(DbColumn column) {
        return column.isOfType("uuid") ? Type.UUID : super.typeOf(column);
    }

    @Override
    boolean hasAnyScale(DbColumn column) {
        return column.isOfType("decfloat") || column.scale() > Type.MOST_DIGITS;
    }

    @Override
    public Setter setter(Type type) {
        return Setter.standard(type);
    }

    @Override
    public boolean ignoresPadding() {
        return true;
    }

    @Override
    public Transactions transactions() {
        return new H2Transactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new H2Loading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case STRING -> type.size() == 0 ? "VARCHAR" : super.ddlOf(type, isKey);
            case BINARY -> "VARBINARY";
            case UUID -> "UUID";
            default -> super.ddlOf(type, isKey);
        };
    }

    @Override
    public String reason(SQLException failure) {
        String reason = super.reason(failure).replaceFirst("(?:; SQL statement: .*)? \\[\\d+-\\d+]$", "");
        // Its words for a file that it cannot write leave out why.
        return ExceptionUtils.getRootCause(failure) instanceof IOException disk
                        && failure.getErrorCode() == GENERAL_ERROR
                ? "its file cannot be read or written: "
                        + Objects.requireNonNullElse(disk.getMessage(), disk.toString())
                : reason.replaceFirst("[ .]+$", "");
    }

    @Override
    public boolean isLostConnection(SQLException failure) {
        return LOST.contains(failure.getErrorCode()) || super.isLostConnection(failure);
    }
}
