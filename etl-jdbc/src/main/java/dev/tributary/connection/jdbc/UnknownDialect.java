package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.data.value.Ticks;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A database that we do not know. It is given standard SQL, and new columns of the types that its driver lists. */
final class UnknownDialect extends Dialect {
    private static final int UNSIZED_TEXT = 4000;

    private volatile List<Offer> offers = List.of();

    /** A greatest precision or scale is 0 if the driver does not say. */
    private record Offer(String name, int jdbcType, long precision, int scale, boolean takesSize) {
        long precisionUpTo(int wanted) {
            return precision > 0 ? Math.min(precision, wanted) : wanted;
        }

        int scaleUpTo(int wanted) {
            return scale > 0 ? Math.min(scale, wanted) : wanted;
        }
    }

    @Override
    void prepare(Connection connection) {
        try {
            offers = Sql.list(
                    connection.getMetaData().getTypeInfo(),
                    row -> new Offer(
                            row.getString("TYPE_NAME"),
                            row.getInt("DATA_TYPE"),
                            row.getLong("PRECISION"),
                            row.getInt("MAXIMUM_SCALE"),
                            row.getString("CREATE_PARAMS") != null));
        } catch (SQLException unlisted) {
            // The standard's types are the best guess then.
        }
    }

    /** Where there is no such type, text holds the value. */
    @Override
    public String ddlOf(Type type, boolean isKey) {
        String standard = super.ddlOf(type, isKey);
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
                        .map(offer -> offer.name + "(" + offer.precisionUpTo(type.size()) + ","
                                + offer.precisionUpTo(type.scale()) + ")");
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
                .map(offer -> offer.takesSize ? offer.name + "(" + offer.precisionUpTo(wanted) + ")" : offer.name)
                .orElse("VARCHAR(" + wanted + ")");
    }

    /** The type with the standard's name, or else the driver's first for the first of these that it has. */
    private Optional<Offer> find(String standardName, int... jdbcTypes) {
        return offers.stream()
                .filter(offer -> offer.name.equalsIgnoreCase(standardName))
                .findFirst()
                .or(() -> Arrays.stream(jdbcTypes)
                        .boxed()
                        .flatMap(jdbcType -> offers.stream().filter(offer -> offer.jdbcType == jdbcType))
                        .findFirst());
    }

    /** Not every driver says that a time takes a size. One that has the standard's zoned type is taken to follow it. */
    private String withFraction(Offer offer) {
        return offer.takesSize || find("TIMESTAMP WITH TIME ZONE").isPresent()
                ? offer.name.replaceFirst("^\\w+", "$0(" + offer.scaleUpTo(Ticks.FRACTION_DIGITS) + ")")
                : offer.name;
    }
}
