package dev.tributary.jdbc.dialect;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import dev.tributary.dialect.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A database that has no dialect of ours. It is given standard SQL, new columns of the types that its driver lists, and
 * whatever an extension's {@link Dialect} states.
 */
public final class GenericDialect extends JdbcDialect {
    private static final int UNSIZED_TEXT = 4000;

    private final String advice;
    private volatile List<Offer> offers = List.of();

    /** The greatest precision and scale are as large as can be if the driver does not say. */
    private record Offer(String name, int jdbcType, long precision, long scale, boolean takesSize) {}

    /** {@code advice} is for a user who lacks the driver. */
    public GenericDialect(String advice) {
        this.advice = advice;
    }

    @Override
    public boolean mayFetchDriver() {
        return false;
    }

    @Override
    public String howToGetDriver() {
        return advice + super.howToGetDriver();
    }

    @Override
    public void prepare(Connection connection) throws SQLException {
        super.prepare(connection);
        try {
            offers = Sql.list(connection.getMetaData().getTypeInfo(), GenericDialect::offerOf);
        } catch (SQLException unlisted) {
            // The standard's types are the best guess then.
        }
    }

    private static Offer offerOf(ResultSet row) throws SQLException {
        return new Offer(
                row.getString("TYPE_NAME"),
                row.getInt("DATA_TYPE"),
                limit(row.getLong("PRECISION")),
                limit(row.getInt("MAXIMUM_SCALE")),
                row.getString("CREATE_PARAMS") != null);
    }

    private static long limit(long listed) {
        return listed > 0 ? listed : Long.MAX_VALUE;
    }

    /** Where there is no such type, text holds the value. */
    @Override
    protected String chosenDdl(Type type, boolean isKey) {
        String standard = super.chosenDdl(type, isKey);
        String name = standard.replaceFirst("\\(.*\\)", "");
        if (offers.isEmpty()) {
            return standard;
        }
        Optional<String> offered = switch (type.kind()) {
            case BOOLEAN -> find(name, Types.BOOLEAN, Types.BIT, Types.SMALLINT).map(Offer::name);
            case INT32 -> find(name, Types.INTEGER, Types.BIGINT).map(Offer::name);
            case INT64 -> find(name, Types.BIGINT).map(Offer::name);
            case FLOAT64 -> find(name, Types.DOUBLE, Types.FLOAT).map(Offer::name);
            case DECIMAL ->
                find(name, Types.DECIMAL, Types.NUMERIC)
                        .map(offer -> offer.name + "(" + Math.min(offer.precision, type.size()) + ","
                                + Math.min(offer.precision, type.scale()) + ")");
            case BINARY ->
                find(name, Types.BLOB, Types.LONGVARBINARY, Types.VARBINARY).map(Offer::name);
            case DATE -> find(name, Types.DATE).map(Offer::name);
            case TIME -> find(name, Types.TIME).map(this::withFraction);
            case TIMESTAMP -> find(name, Types.TIMESTAMP).map(this::withFraction);
            case TIMESTAMPTZ -> find(name, Types.TIMESTAMP_WITH_TIMEZONE).map(this::withFraction);
            case STRING, UUID -> Optional.empty();
        };
        return offered.orElseGet(() -> text(type.isText() ? type.size() : 40));
    }

    private String text(int length) {
        int wanted = length > 0 ? length : UNSIZED_TEXT;
        return find("VARCHAR", Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR)
                .map(offer -> offer.name + (offer.takesSize ? "(" + Math.min(offer.precision, wanted) + ")" : ""))
                .orElse("VARCHAR(" + wanted + ")");
    }

    /** The type with the standard's name, or else the driver's first for the first of these that it has. */
    private Optional<Offer> find(String standardName, Integer... jdbcTypes) {
        Stream<Offer> named = offers.stream().filter(offer -> offer.name.equalsIgnoreCase(standardName));
        Stream<Offer> alike =
                Stream.of(jdbcTypes).flatMap(type -> offers.stream().filter(offer -> offer.jdbcType == type));
        return Stream.concat(named, alike).findFirst();
    }

    /** Not every driver says that a time takes a size. One that has the standard's zoned type is taken to follow it. */
    private String withFraction(Offer offer) {
        return offer.takesSize || find("TIMESTAMP WITH TIME ZONE").isPresent()
                ? offer.name.replaceFirst("^\\w+", "$0(" + Math.min(offer.scale, Ticks.FRACTION_DIGITS) + ")")
                : offer.name;
    }
}
