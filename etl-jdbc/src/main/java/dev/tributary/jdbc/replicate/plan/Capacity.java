package dev.tributary.jdbc.replicate.plan;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.ValueLimit;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an SQL type can hold, as far as is needed to tell a wider type from a narrower one.
 *
 * @param family equal for types that differ only in size
 * @param least the lowest number
 * @param most the highest number, or the greatest length
 * @param places the digits after the point, of a number or of its seconds
 * @param members those of an ENUM or a SET
 */
public record Capacity(String family, double least, double most, double places, Set<String> members) {
    static final String TEXT = "text";
    private static final String EXACT = "exact";
    private static final double ANY = Double.POSITIVE_INFINITY;
    private static final int USUAL_SECOND_PLACES = 6;

    private static final Pattern SIZE = Pattern.compile(" ?\\( *(\\d+|max) *(?:, *(-?\\d+) *)?\\)");
    private static final Pattern MEMBER = Pattern.compile("'(?:[^']|'')*+'");
    private static final Pattern NO_PART = Pattern.compile(" (character set|collate) .*| zerofill| without time zone");

    public static Capacity of(String sqlType, Catalogue catalogue) {
        String type = sqlType.toLowerCase(Locale.ROOT);
        if (type.startsWith("enum(") || type.startsWith("set(")) {
            Set<String> members = new HashSet<>();
            MEMBER.matcher(sqlType).results().forEach(member -> members.add(member.group()));
            return new Capacity(type.substring(0, type.indexOf('(')), 0, 0, 0, members);
        }
        if (type.endsWith("[]")) {
            Capacity item = of(sqlType.substring(0, sqlType.length() - "[]".length()), catalogue);
            return new Capacity(item.family + "[]", item.least, item.most, item.places, item.members);
        }
        type = catalogue.inStandardWords(NO_PART.matcher(type).replaceAll(""));
        Matcher size = SIZE.matcher(type);
        boolean isSized = size.find() && !size.group(1).equals("max");
        double first = isSized ? Double.parseDouble(size.group(1)) : ANY;
        double second = isSized && size.group(2) != null ? Double.parseDouble(size.group(2)) : 0;
        return of(size.replaceFirst("").replace(" unsigned", ""), type.contains(" unsigned"), first, second, type);
    }

    private static Capacity of(String name, boolean isUnsigned, double size, double scale, String whole) {
        double secondPlaces = size == ANY ? USUAL_SECOND_PLACES : size;
        return switch (name) {
            case "tinyint" -> integer(8, isUnsigned);
            case "smallint" -> integer(16, isUnsigned);
            case "mediumint" -> integer(24, isUnsigned);
            case "int", "integer" -> integer(32, isUnsigned);
            case "bigint" -> integer(64, isUnsigned);
            case "decimal", "numeric" -> {
                double most = Math.pow(10, size - scale);
                yield new Capacity(EXACT, isUnsigned ? 0 : -most, most, size == ANY ? ANY : scale, Set.of());
            }
            case "real" -> sized("float", 24);
            case "float", "double", "double precision" -> sized("float", size <= 24 && scale == 0 ? 24 : 53);
            case "char", "character", "nchar" -> sized(TEXT, size == ANY ? 1 : size);
            case "varchar",
                    "varchar_ignorecase",
                    "character varying",
                    "nvarchar",
                    "text",
                    "ntext",
                    "longtext",
                    "clob",
                    "character large object" -> sized(TEXT, size);
            case "tinytext", "tinyblob" -> sized(name.endsWith(TEXT) ? TEXT : "binary", 255);
            case "mediumtext", "mediumblob" -> sized(name.endsWith(TEXT) ? TEXT : "binary", 16_777_215);
            case "binary", "varbinary", "binary varying", "bytea", "blob", "longblob", "image", "binary large object" ->
                sized("binary", size);
            case "bit varying" -> sized(name, size);
            case "time", "time with time zone", "interval" -> new Capacity(name, 0, 0, secondPlaces, Set.of());
            case "timestamp", "datetime", "datetime2" -> new Capacity("timestamp", 0, 0, secondPlaces, Set.of());
            case "timestamptz", "timestamp with time zone", "datetimeoffset" ->
                new Capacity("timestamptz", 0, 0, secondPlaces, Set.of());
            default -> sized(whole, 0);
        };
    }

    private static Capacity integer(int bits, boolean isUnsigned) {
        double half = Math.pow(2, bits - 1);
        return new Capacity(EXACT, isUnsigned ? 0 : -half, isUnsigned ? 2 * half : half, 0, Set.of());
    }

    private static Capacity sized(String family, double size) {
        return new Capacity(family, 0, size, 0, Set.of());
    }

    boolean holds(Capacity other) {
        return family.equals(other.family)
                && least <= other.least
                && most >= other.most
                && places >= other.places
                && members.containsAll(other.members);
    }

    /** For the text of a number. One that is too large the database refuses by itself. */
    public ValueLimit onDigits() {
        if (!family.equals(EXACT) || places == ANY) {
            return (values, row) -> {};
        }
        ValueLimit finite = ValueLimit.of(ErrorCode.CONVERSION, "is not a finite number", (values, row) -> {
            String text = values.getString(row);
            return Character.isDigit(text.charAt(text.length() - 1));
        });
        ValueLimit exact = ValueLimit.of(
                ErrorCode.TRUNCATION,
                ValueLimit.roundedTo((int) places),
                (values, row) -> ValueLimit.hasAtMost((int) places, new BigDecimal(values.getString(row))));
        return (values, row) -> {
            finite.check(values, row);
            exact.check(values, row);
        };
    }

    /** Whether it is a column of this sort with more digits than a decimal of ours has. */
    public static boolean isWide(DbColumn column, JdbcDialect dialect) {
        return dialect.typeOf(column).kind() == Kind.DECIMAL
                && column.typeName().matches("(numeric|dec|number).*")
                && (dialect.hasAnyScale(column) || column.precision() > Type.MOST_DIGITS);
    }
}
