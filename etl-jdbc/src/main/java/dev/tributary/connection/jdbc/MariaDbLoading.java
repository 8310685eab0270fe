package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type.Kind;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writing to MariaDB and MySQL. */
final class MariaDbLoading extends Loading {
    /** The scale that is reported for a FLOAT or DOUBLE that does not round. */
    static final int FLOATING_SCALE = 31;

    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\s*\\+?\\d+\\s*");

    MariaDbLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public void requireTransactions() throws SQLException {
        String sql =
                "SELECT t.ENGINE FROM information_schema.TABLES t JOIN information_schema.ENGINES e ON e.ENGINE = t.ENGINE"
                        + " WHERE t.TABLE_SCHEMA = ? AND t.TABLE_NAME = ? AND e.TRANSACTIONS <> 'YES'";
        List<String> engine = Sql.texts(connection, sql, catalog(), table.name());
        if (!engine.isEmpty()) {
            throw new Mistake(table + " is kept by " + engine.get(0)
                    + ", which cannot roll back, so a failure would leave it half written. Convert it with ALTER TABLE "
                    + table.sql() + " ENGINE=InnoDB.");
        }
    }

    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        List<ValueLimit> limits = new ArrayList<>(super.limits(target));
        int places = target.column().scale();
        if (target.type().kind() == Kind.FLOAT64) {
            limits.add(0, ValueLimit.finite());
            limits.add(ValueLimit.of(
                    (values, row) -> places >= FLOATING_SCALE
                            || ExactNumbers.shortest(values.getDouble(row)).scale() <= places,
                    ErrorCode.TRUNCATION,
                    "has more than " + places + " decimal places"));
        }
        if (target.column().isOfType("year")) {
            limits.add(ValueLimit.range(1901, 2155));
        }
        if (target.column().isOfType("bit") && target.type().isExactNumber()) {
            limits.add(ValueLimit.of(
                    (values, row) ->
                            Values.getDecimal(target.type(), values, row).signum() >= 0,
                    ErrorCode.OVERFLOW,
                    "is negative, which a BIT cannot be"));
        }
        if (target.type().isText()) {
            limits.addAll(membersOf(target.column()));
        }
        if (target.column().identity()) {
            limits.add(ValueLimit.of(
                    (values, row) ->
                            Values.getDecimal(target.type(), values, row).signum() != 0,
                    ErrorCode.REFUSED,
                    "would be replaced by the next AUTO_INCREMENT value"));
        }
        return limits;
    }

    /** A number that is no member of an ENUM or a SET would be taken for the place of one. */
    private List<ValueLimit> membersOf(DbColumn column) throws SQLException {
        String sql = "SELECT COLUMN_TYPE FROM information_schema.COLUMNS"
                + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND COLUMN_NAME = ? AND DATA_TYPE IN ('enum', 'set')";
        return Sql.texts(connection, sql, catalog(), table.name(), column.name()).stream()
                .map(members -> ValueLimit.of(
                        (values, row) -> {
                            String text = values.getString(row);
                            return !WHOLE_NUMBER.matcher(text).matches() || members.contains("'" + text + "'");
                        },
                        ErrorCode.CONVERSION,
                        "is no member of " + members))
                .toList();
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        return grouped(
                "SELECT CONSTRAINT_NAME, COLUMN_NAME FROM information_schema.KEY_COLUMN_USAGE WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION",
                catalog(),
                table.name());
    }

    private String catalog() {
        return requireNonNull(table.home().catalog());
    }

    @Override
    public boolean comparesLoosely(DbColumn text) throws SQLException {
        String sql =
                "SELECT COLLATION_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND COLUMN_NAME = ?";
        return Sql.texts(connection, sql, catalog(), table.name(), text.name()).stream()
                .noneMatch(name -> String.valueOf(name).endsWith("_bin"));
    }
}
