package dev.tributary.jdbc.dialect;

import static dev.tributary.jdbc.dialect.Serverless.binding;
import static dev.tributary.jdbc.dialect.Serverless.column;
import static dev.tributary.jdbc.dialect.Serverless.objection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.dialect.Dialect;
import dev.tributary.jdbc.connection.Dialects;
import dev.tributary.jdbc.sql.SqlScript;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** There is no server here. The columns are as Snowflake's driver describes them. */
class SnowflakeDialectTest {
    private static final DbColumn NTZ = column(Types.TIMESTAMP, "timestampntz", 29, 3);
    private static final DbColumn LTZ = column(Types.TIMESTAMP, "timestampltz", 35, 9);

    private final JdbcDialect snowflake = Dialects.of("jdbc:snowflake://account/", List.of());

    @Test
    void itsTypesAreReadAsOnesThatHoldThem() {
        assertThat(Stream.of(column(Types.BIGINT, "number", 38, 0), column(Types.BIGINT, "number", 18, 0), NTZ, LTZ)
                        .map(snowflake::typeOf))
                .containsExactly(Type.decimal(38, 0), Type.INT64, Type.TIMESTAMP, Type.TIMESTAMPTZ);
    }

    @Test
    void newColumnsHaveTypesThatNoSettingChanges() {
        assertThat(Stream.of(Type.STRING, Type.BINARY, Type.TIMESTAMP, Type.TIMESTAMPTZ)
                        .map(type -> snowflake.ddlOf(type, false)))
                .containsExactly("VARCHAR", "BINARY", "TIMESTAMP_NTZ(7)", "TIMESTAMP_TZ(7)");
    }

    @Test
    void datesAndTimesPassThroughNoZone() throws SQLException, BadValue {
        assertThat(binding(snowflake, NTZ, Type.TIMESTAMP, "2024-03-10 02:30:00"))
                .isEqualTo("setString[1, 2024-03-10 02:30:00]");
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                ResultSet row = h2.createStatement()
                        .executeQuery(
                                "VALUES ('2024-03-10T02:30:00.500000000', '2024-03-10T02:30:00.000000000+05:45', -719162)")) {
            row.next();
            assertThat(snowflake.getter(NTZ, Type.TIMESTAMP).apply(row))
                    .isEqualTo(LocalDateTime.parse("2024-03-10T02:30:00.5"));
            assertThat(snowflake.getter(LTZ.at(2), Type.TIMESTAMPTZ).apply(row))
                    .isEqualTo(OffsetDateTime.parse("2024-03-10T02:30+05:45"));
            assertThat(snowflake
                            .getter(column(Types.DATE, "date", 10, 0).at(3), Type.DATE)
                            .apply(row))
                    .isEqualTo(LocalDate.of(1, 1, 1));
        }
    }

    @Test
    void whatItWouldRefuseOrRoundIsHeldBack() throws SQLException {
        DbColumn required = new DbColumn(1, "C", Types.VARCHAR, "varchar", 3, 0, false, false);
        assertThat(objection(snowflake, null, required, Type.STRING, "abc")).isEmpty();
        assertThat(objection(snowflake, null, required, Type.STRING, null)).contains("NOT NULL");
        assertThat(objection(snowflake, null, NTZ, Type.TIMESTAMP, "2024-01-01 00:00:00.0005"))
                .contains("finer");
    }

    @Test
    void aLockOrALostNetworkIsNoRefusal() {
        SQLException lock = new SQLException("", "57014", 625);
        SQLException network = new SQLException("", "58030", 200_015);
        assertThat(Stream.of(lock, network)).noneMatch(snowflake.errors()::isRefusal);
        assertThat(snowflake.errors().kindOf(lock)).isEqualTo(Dialect.ErrorKind.LOCK_TIMEOUT);
        assertThat(snowflake.errors().isLostConnection(network)).isTrue();
    }

    @Test
    void aScriptIsSplitOutsideItsQuotes() {
        assertThat(new SqlScript("select 'it\\'s;' // a;\n; execute immediate $$ a; b $$", snowflake, name -> false)
                        .statements(true))
                .hasSize(2);
    }
}
