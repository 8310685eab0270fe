package dev.tributary.jdbc.dialect;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A column of a table or a result, as the driver describes it.
 *
 * @param index its place in the result, from 1
 * @param jdbcType one of {@link java.sql.Types}
 * @param typeName the database's name for the type, in lower case
 */
public record DbColumn(
        int index,
        String name,
        int jdbcType,
        String typeName,
        int precision,
        int scale,
        boolean nullable,
        boolean identity) {
    public static List<DbColumn> of(ResultSetMetaData result) throws SQLException {
        List<DbColumn> columns = new ArrayList<>();
        for (int index = 1; index <= result.getColumnCount(); index++) {
            String typeName = Objects.requireNonNullElse(result.getColumnTypeName(index), "");
            columns.add(new DbColumn(
                    index,
                    result.getColumnLabel(index),
                    result.getColumnType(index),
                    typeName.strip().toLowerCase(Locale.ROOT),
                    result.getPrecision(index),
                    result.getScale(index),
                    result.isNullable(index) != ResultSetMetaData.columnNoNulls,
                    result.isAutoIncrement(index)));
        }
        return columns;
    }

    /** The column with that name, in any letter case; {@code owner} reads like "table Orders". */
    public static DbColumn named(String name, List<DbColumn> columns, String owner) {
        List<String> names = columns.stream().map(DbColumn::name).toList();
        return Table.match(name, names, "columns of " + owner)
                .map(found -> columns.get(names.indexOf(found)))
                .orElseThrow(
                        () -> new Mistake(owner + " has no column \"" + name + "\". " + Wording.suggest(name, names)));
    }

    /** The same column at another place of a result. */
    public DbColumn at(int otherIndex) {
        return new DbColumn(otherIndex, name, jdbcType, typeName, precision, scale, nullable, identity);
    }

    public DbColumn asIdentity(boolean isIdentity) {
        return new DbColumn(index, name, jdbcType, typeName, precision, scale, nullable, isIdentity);
    }

    public DbColumn as(int otherJdbcType, String otherTypeName, int otherPrecision, int otherScale) {
        return new DbColumn(index, name, otherJdbcType, otherTypeName, otherPrecision, otherScale, nullable, identity);
    }

    public boolean isOfType(String... names) {
        return Arrays.asList(names).contains(typeName);
    }
}
