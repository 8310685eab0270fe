package dev.tributary.jdbc.dialect.derby;

import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writing to Derby. */
final class DerbyTable extends TableRules {
    private static final String OF_TABLE =
            " JOIN SYS.SYSSCHEMAS s ON s.SCHEMAID = t.SCHEMAID WHERE s.SCHEMANAME = :schema AND t.TABLENAME = :table";
    static final String OF_COLUMN = " FROM SYS.SYSCOLUMNS c JOIN SYS.SYSTABLES t ON t.TABLEID = c.REFERENCEID"
            + OF_TABLE + " AND c.COLUMNNAME = :column";

    /** The catalogue describes an index or a check with its columns' numbers, as in BTREE (1, 3). */
    private static final String CONSTRAINTS = """
            SELECT c.CONSTRAINTNAME, COALESCE(CAST(i.DESCRIPTOR AS VARCHAR(999)), CAST(h.REFERENCEDCOLUMNS AS VARCHAR(999)))
            FROM SYS.SYSCONSTRAINTS c JOIN SYS.SYSTABLES t ON t.TABLEID = c.TABLEID
            LEFT JOIN SYS.SYSCHECKS h ON h.CONSTRAINTID = c.CONSTRAINTID
            LEFT JOIN SYS.SYSKEYS k ON k.CONSTRAINTID = c.CONSTRAINTID
            LEFT JOIN SYS.SYSFOREIGNKEYS f ON f.CONSTRAINTID = c.CONSTRAINTID
            LEFT JOIN SYS.SYSCONGLOMERATES i ON i.CONGLOMERATEID = COALESCE(k.CONGLOMERATEID, f.CONGLOMERATEID)""";

    private static final Pattern NUMBER = Pattern.compile("\\d+");

    DerbyTable(Table table, Connection connection, JdbcDialect dialect) {
        super(table, connection, dialect);
    }

    @Override
    public String placeholder(Target target) {
        return dialect.placeholder(target.type());
    }

    @Override
    public @Nullable String overridingClause() {
        return null;
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        Map<String, List<String>> constraints = grouped(CONSTRAINTS + OF_TABLE);
        constraints.replaceAll((name, described) -> NUMBER.matcher(described.get(0))
                .results()
                .map(number -> table.columns().get(Integer.parseInt(number.group()) - 1))
                .map(DbColumn::name)
                .toList());
        return constraints;
    }
}
