package dev.tributary.jdbc.dialect.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.connection.Dialects;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.ValueLimit;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.spec.Expanded;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What can be told of this dialect without a server. */
class SqlServerDialectTest {
    private final JdbcDialect dialect = Dialects.of("jdbc:sqlserver://host", List.of());

    private Target target(String typeName, int jdbcType, int precision, int scale) {
        DbColumn column = new DbColumn(1, typeName, jdbcType, typeName, precision, scale, true, typeName.equals("int"));
        return new Target(column, dialect.typeOf(column));
    }

    private static Vector vector(Type type, String text) throws BadValue {
        VectorBuilder builder = new VectorBuilder(2);
        new TextParser(type, TextStyle.PLAIN).append(text, builder);
        builder.appendNull();
        return builder.build();
    }

    private void check(Target target, String text) throws Exception {
        for (ValueLimit limit : dialect.rulesOf(null, null).limits(target.column(), target.type())) {
            limit.check(vector(target.type(), text), 0);
        }
    }

    @Test
    void whatTheServerWouldRoundIsRefused() throws Exception {
        Target datetime = target("datetime", Types.TIMESTAMP, 23, 3);
        check(datetime, "1900-01-01 00:00:00.997");
        assertThatThrownBy(() -> check(datetime, "1900-01-01 00:00:00.999")).hasMessageContaining("rounded");
        assertThatThrownBy(() -> check(target("smalldatetime", Types.TIMESTAMP, 16, 0), "2024-01-01 00:00:01"))
                .hasMessageContaining("seconds");
        assertThatThrownBy(() -> check(target("datetimeoffset", -155, 29, 2), "2024-01-01 00:00:00.001+00:00"))
                .hasMessageContaining("finer");
        SqlServerTable.withinCodePage(1252).check(vector(Type.STRING, "é€"), 0);
        assertThatThrownBy(() -> SqlServerTable.withinCodePage(850).check(vector(Type.STRING, "Łódź"), 0))
                .hasMessageContaining("code page 850");
    }

    @Test
    void bulkCopyKeepsInsertsRules() throws SQLException {
        SQLServerBulkCopyOptions options = SqlServerBulkCopy.options(List.of(target("int", Types.INTEGER, 10, 0)));
        assertThat(List.of(
                        options.isCheckConstraints(),
                        options.isFireTriggers(),
                        options.isKeepNulls(),
                        options.isKeepIdentity()))
                .containsOnly(true);
        assertThat(options.isUseInternalTransaction()).isFalse();
        assertThat(options.getBulkCopyTimeout()).isZero();
    }

    @Test
    void bulkCopyGetsEveryRowWithItsTimesAsText() throws BadValue {
        List<Target> targets =
                List.of(target("datetime2", Types.TIMESTAMP, 27, 7), target("money", Types.DECIMAL, 19, 4));
        Batch batch = new Batch(
                2,
                vector(Type.TIMESTAMP, "2024-03-10 02:30:00.1234567"),
                vector(targets.get(1).type(), "1.5"));
        SqlServerBulkCopy.Rows rows =
                new SqlServerBulkCopy.Rows(targets, List.of(batch.slice(0, 1), batch.slice(0, 0), batch.slice(1, 2)));
        List<List<Object>> sent = new ArrayList<>();
        while (rows.next()) {
            sent.add(Arrays.asList(rows.getRowData()));
        }
        assertThat(sent)
                .containsExactly(
                        List.of("2024-03-10T02:30:00.1234567", new BigDecimal("1.5000")), Arrays.asList(null, null));
        assertThat(List.of(rows.getColumnType(1), rows.getColumnType(2), rows.getPrecision(2), rows.getScale(2)))
                .containsExactly(Types.VARCHAR, Types.DECIMAL, 19, 4);
    }

    @Test
    void onlyObjectionsToARowAreRefusals() {
        assertThat(dialect.errors().isRefusal(new SQLException("conflicted with the CHECK constraint", "S0000", 547)))
                .isTrue();
        assertThat(dialect.errors().isRefusal(new SQLException("deadlock victim", "40001", 1205)))
                .isFalse();
        assertThat(dialect.errors().isRefusal(new SQLException("the log is full", "S0002", 9002)))
                .isFalse();
        assertThat(dialect.errors().isLostConnection(new SQLException("Connection reset", "08S01", 0)))
                .isTrue();
    }

    @Test
    void namesAreReadAndQuoted() {
        TableName name = TableName.parse(Expanded.of("Sales . [a]]; b.c]"));
        assertThat(name.parts())
                .extracting(part -> dialect.quote(part.name()))
                .containsExactly("[Sales]", "[a]]; b.c]");
        assertThatThrownBy(() -> TableName.parse(Expanded.of("a."))).isInstanceOf(Mistake.class);
    }
}
