package dev.tributary.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.TextStyle;
import dev.tributary.dialect.Dialect;
import dev.tributary.dialect.Feature;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/** The half of a dialect that pairs a database's types with ours, and takes values in and out. */
public abstract class TypeMapping implements Dialect.Rules {
    /** For a number with no declared size. */
    public static final Type ANY_DECIMAL = Type.decimal(Type.MOST_DIGITS, 10);

    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final Map<String, Type> typesByName = new HashMap<>();
    private final Map<Kind, String> newColumns = new EnumMap<>(Kind.class);
    private final Set<Kind> sentAsText = EnumSet.noneOf(Kind.class);

    /** Gets one column's value from the current row. */
    public interface Getter {
        @Nullable
        Object apply(ResultSet rows) throws SQLException;
    }

    @Override
    public final void features(Feature... more) {
        Collections.addAll(features, more);
    }

    @Override
    public final void readAs(Type type, String... typeNames) {
        Stream.of(typeNames).forEach(name -> typesByName.put(name.toLowerCase(Locale.ROOT), type));
    }

    @Override
    public final void createAs(Kind kind, String sqlType) {
        newColumns.put(kind, sqlType);
    }

    /** The database has our names for these. */
    protected final void createByName(Kind... kinds) {
        Stream.of(kinds).forEach(kind -> createAs(kind, kind.name()));
    }

    @Override
    public final void sendAsText(Kind... kinds) {
        Collections.addAll(sentAsText, kinds);
    }

    public final boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** The type of ours that holds a column's values. */
    public final Type typeOf(DbColumn column) {
        Type stated = typesByName.get(column.typeName());
        return stated != null ? stated : describedType(column);
    }

    public final boolean isInteger(DbColumn column) {
        return typeOf(column).equals(Type.INT32) || typeOf(column).equals(Type.INT64);
    }

    /** For a column whose type's name does not settle it. Those that we have no type for are text. */
    protected Type describedType(DbColumn column) {
        return switch (column.jdbcType()) {
            case Types.BOOLEAN -> Type.BOOLEAN;
            case Types.BIT -> column.precision() > 1 ? Type.STRING : Type.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Type.INT32;
            case Types.BIGINT -> Type.INT64;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Type.FLOAT64;
            case Types.DECIMAL, Types.NUMERIC -> hasAnyScale(column) ? ANY_DECIMAL : decimalOf(column);
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                column.precision() > 0 && column.precision() < 100_000_000
                        ? Type.string(column.precision())
                        : Type.STRING;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BINARY;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> Type.TIME;
            case Types.TIMESTAMP -> Type.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMPTZ;
            default -> Type.STRING;
        };
    }

    /** Whether a decimal column keeps as many places as each value has. */
    public boolean hasAnyScale(DbColumn column) {
        return column.precision() <= 0 || column.scale() < 0;
    }

    protected boolean isSinglePrecision(DbColumn column) {
        return column.jdbcType() == Types.REAL;
    }

    protected static Type decimalOf(DbColumn column) {
        int scale = Math.min(column.scale(), Type.MOST_DIGITS);
        return Type.decimal(Math.min(Math.max(column.precision(), scale), Type.MOST_DIGITS), scale);
    }

    /** False if any column may hold any kind of value. */
    public boolean keepsToItsTypes() {
        return true;
    }

    /** Whether the database fills the column's values with spaces, which are then no part of them. */
    public final boolean pads(DbColumn column) {
        return keepsToItsTypes() && (column.jdbcType() == Types.CHAR || column.jdbcType() == Types.NCHAR);
    }

    /** {@code style} is how text is written, if it is text that comes. */
    public final Converter converterTo(Type type, TextStyle style) {
        return new Converter(type, style, has(Feature.NO_ZONED_TYPE));
    }

    /** Whether some value of one type could become the other, on its way in or out. */
    public final boolean canConvert(Type from, Type to) {
        return Converter.isPossible(from, to, has(Feature.NO_ZONED_TYPE));
    }

    /** Whether the column's values arrive as text that we can parse, which is quicker than an object each. */
    public boolean arrivesAsText(DbColumn column) {
        return false;
    }

    public byte @Nullable [] utf8(ResultSet rows, int index) throws SQLException {
        String text = rows.getString(index);
        return text == null ? null : text.getBytes(UTF_8);
    }

    /** Gets a value that is to become a {@code wanted}, in a class that {@link Converter} knows. */
    public Getter getter(DbColumn column, Type wanted) {
        int index = column.index();
        return switch (typeOf(column).kind()) {
            case BOOLEAN -> rows -> orNull(rows.getBoolean(index), rows);
            case INT32, INT64 -> rows -> orNull(rows.getLong(index), rows);
            case FLOAT64 ->
                isSinglePrecision(column)
                        ? rows -> orNull(widen(rows.getFloat(index)), rows)
                        : rows -> orNull(rows.getDouble(index), rows);
            case DECIMAL -> rows -> rows.getBigDecimal(index);
            case STRING, UUID ->
                pads(column) ? rows -> StringUtils.stripEnd(rows.getString(index), " ") : rows -> rows.getString(index);
            case BINARY -> rows -> rows.getBytes(index);
            case DATE -> rows -> rows.getObject(index, LocalDate.class);
            case TIME -> rows -> rows.getObject(index, LocalTime.class);
            case TIMESTAMP -> rows -> rows.getObject(index, LocalDateTime.class);
            case TIMESTAMPTZ -> rows -> rows.getObject(index, OffsetDateTime.class);
        };
    }

    /** A cast would turn a single's 0.1 into 0.10000000149011612. */
    public static double widen(float single) {
        return Double.parseDouble(NumberOutput.toString(single, true));
    }

    protected static @Nullable Object orNull(Object value, ResultSet rows) throws SQLException {
        return rows.wasNull() ? null : value;
    }

    /** What stands in a user's SQL for a value of this type. */
    public String placeholder(Type type) {
        return "?";
    }

    public Setter setter(Type type) {
        if (sentAsText.contains(type.kind()) || (type.kind() == Kind.UUID && !has(Feature.UUID_OBJECTS))) {
            return Setter.asText(type.kind() == Kind.TIMESTAMPTZ && has(Feature.NO_ZONED_TYPE) ? Type.TIMESTAMP : type);
        }
        return Setter.standard(type);
    }

    /** For a value that is compared with the column, or stored in it. */
    public Setter setter(Type type, DbColumn column) {
        return setter(type);
    }

    /** For the first parameters of a user's SQL, which have these types. It may ask the server. */
    public List<Setter> setters(List<Type> types, PreparedStatement statement) throws SQLException {
        return types.stream().map(this::setter).toList();
    }

    /** The type of a new column. */
    public final String ddlOf(Type type, boolean isKey) {
        String stated = type.isText() && type.size() > 0 ? null : newColumns.get(type.kind());
        return stated != null ? stated : chosenDdl(type, isKey);
    }

    /** For a type whose kind does not settle it. */
    protected String chosenDdl(Type type, boolean isKey) {
        return switch (type.kind()) {
            case BOOLEAN, DATE -> type.kind().name();
            case INT32 -> "INTEGER";
            case INT64 -> "BIGINT";
            case FLOAT64 -> "DOUBLE PRECISION";
            case DECIMAL -> "DECIMAL(" + type.size() + "," + type.scale() + ")";
            case STRING -> "VARCHAR(" + (type.size() > 0 ? type.size() : 4000) + ")";
            case BINARY -> "BLOB";
            case TIME, TIMESTAMP -> type.kind().name() + "(7)";
            case TIMESTAMPTZ -> "TIMESTAMP(7) WITH TIME ZONE";
            case UUID -> "CHAR(36)";
        };
    }
}
