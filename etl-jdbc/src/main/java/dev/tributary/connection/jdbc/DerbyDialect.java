package dev.tributary.connection.jdbc;

import static java.time.ZoneOffset.UTC;

import dev.tributary.data.Type;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Apache Derby, embedded or as a server. Its drivers do not know java.time. */
final class DerbyDialect extends Dialect {
    private static final String PREFIX = "jdbc:derby:";
    private static final Pattern FOLDER =
            Pattern.compile(PREFIX + "(?:directory:)?+(?!\\w{2,}:|//)([^;]+)(.*)", Pattern.DOTALL);
    private static final int LONGEST_VARCHAR = 32_672;
    private static final int MOST_DIGITS = 31;

    /** The client's driver is in another jar, so either may answer. */
    @Override
    DriverArtifact driver() {
        return new DriverArtifact("", "org.apache.derby", "derby", "10.16.1.1");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        Matcher folder = FOLDER.matcher(url);
        return folder.matches()
                ? Location.ofFile(PREFIX, folder.group(1), "", folder.group(2), baseDirectory)
                : new Location(url, null);
    }

    @Override
    boolean isHeldElsewhere(SQLException failure) {
        return failure.getNextException() != null && hasState(failure.getNextException(), "XSDB6");
    }

    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return orderByValueWithNullLowest(column, descending);
    }

    @Override
    public boolean ignoresPadding() {
        return true;
    }

    @Override
    boolean hasZonedType() {
        return false;
    }

    @Override
    public Getter getter(DbColumn column) {
        return switch (typeOf(column).kind()) {
            case DATE -> moments(column, LocalDateTime::toLocalDate);
            case TIME -> moments(column, LocalDateTime::toLocalTime);
            case TIMESTAMP -> moments(column, whole -> whole);
            default -> super.getter(column);
        };
    }

    private static Getter moments(DbColumn column, Function<LocalDateTime, Object> part) {
        Calendar calendar = calendar();
        return rows -> {
            Timestamp moment = rows.getTimestamp(column.index(), calendar);
            return moment == null ? null : part.apply(LocalDateTime.ofInstant(moment.toInstant(), UTC));
        };
    }

    /** In the JVM's zone and in the Julian calendar, which Derby would use, some times do not exist. This has them all. */
    private static Calendar calendar() {
        return GregorianCalendar.from(Instant.EPOCH.atZone(UTC));
    }

    /** A batch would pass any parameter of these types through the JVM's zone, and so would a cast of text. */
    @Override
    String placeholder(Type type) {
        return type.isTemporal() ? ddlOf(type, false) + "(CAST(? AS VARCHAR(32)))" : "?";
    }

    /** A NULL has no type, since Derby would refuse a VARBINARY one for a BLOB. */
    @Override
    public Setter setter(Type type) {
        Setter present = type.isTemporal()
                ? Setter.asText(type.equals(Type.TIMESTAMPTZ) ? Type.TIMESTAMP : type)
                : super.setter(type);
        return (statement, parameter, values, row) -> {
            if (values.isNull(row)) {
                statement.setObject(parameter, null);
            } else {
                present.set(statement, parameter, values, row);
            }
        };
    }

    @Override
    public Transactions transactions() {
        return new DerbyTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new DerbyLoading(table, connection, this);
    }

    /** Text is a VARCHAR where it can be, since a CLOB cannot be compared. */
    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case DECIMAL ->
                "DECIMAL(" + Math.min(type.size(), MOST_DIGITS) + "," + Math.min(type.scale(), MOST_DIGITS) + ")";
            case STRING ->
                type.size() > LONGEST_VARCHAR && !isKey
                        ? "CLOB"
                        : "VARCHAR(" + (type.size() > 0 ? Math.min(type.size(), LONGEST_VARCHAR) : LONGEST_VARCHAR)
                                + ")";
            case BINARY -> isKey ? "VARCHAR(" + LONGEST_VARCHAR + ") FOR BIT DATA" : "BLOB";
            case TIME -> "TIME";
            case TIMESTAMP, TIMESTAMPTZ -> "TIMESTAMP";
            default -> super.ddlOf(type, isKey);
        };
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return hasState(failure, "40XL");
    }
}
