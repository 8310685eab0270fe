package dev.tributary.jdbc.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.testing.Derby;
import dev.tributary.testing.tds.StandIn;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each database's own types and SQL, on the embedded ones and on the servers that the environment names. */
@Tag("slow")
class EveryDatabaseCursorTest extends CursorFixture {
    private static final String ID = declare("id int32");

    private final String table = "cursor_" + Long.toHexString(System.nanoTime());
    private StandIn standIn;
    private boolean isCreated;

    private void create(String database, String type) throws IOException, SQLException {
        standIn = database.equals("SQLSERVER") ? new StandIn() : null;
        url = switch (database) {
            case "H2" -> url;
            case "SQLITE" -> "jdbc:sqlite:db";
            case "DUCKDB" -> "jdbc:duckdb:db.duckdb";
            case "DERBY" -> Derby.emptyDatabase();
            case "SQLSERVER" -> standIn.url();
            default -> System.getenv("ETL_TEST_" + database);
        };
        assumeTrue(url != null);
        sql("create table " + table + "(id int, c " + type + ")");
        isCreated = true;
    }

    @AfterEach
    void drop() throws Exception {
        if (isCreated) {
            sql("drop table " + table);
        }
        if (standIn != null) {
            standIn.close();
        }
    }

    private void add(int id, String value) {
        sql("insert into " + table + " values (" + id + ", " + value + ")");
    }

    /** With no lag, a lost digit would double the high row or lose its twin. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            H2         | timestamp(9)      | '2024-01-01 10:00:00.123456789'     | '2024-01-01 10:00:00.123456799'
            H2         | timestamp(9) with time zone | '2024-10-27 02:30:00+02:00' | '2024-10-27 02:10:00+01:00'
            H2         | real              | 0.7                                 | 0.70000005
            H2         | date              | '1500-01-01'                        | '2024-01-01'
            H2         | decimal(38,20)    | 1.00000000000000000001              | 1.00000000000000000002
            SQLITE     | text              | '2024-01-01T10:00:00.5'             | '2024-01-01 10:00:01'
            SQLITE     | datetime          | '2024-01-02T01:00:00+14:00'         | '2024-01-01 00:00:00-12:00'
            SQLITE     | date              | '2024-01-01'                        | '2024-01-02'
            SQLITE     | integer           | 9223372036854775806                 | 9223372036854775807
            SQLITE     | text              | '9'                                 | '10'
            SQLITE     | real              | 2460310.1234567891                  | 2460310.12345679
            DUCKDB     | timestamp_ns      | '2024-01-01 10:00:00.123456789'     | '2024-01-01 10:00:00.123456799'
            DERBY      | timestamp         | '2024-01-01 10:00:00.123456'        | '2024-01-01 10:00:00.123457'
            POSTGRESQL | timestamptz       | '2024-10-27 02:30:00.000001+02'     | '2024-10-27 02:10:00+01'
            POSTGRESQL | timestamp         | '2024-03-31 02:30:00.000001'        | '2024-03-31 02:30:00.000002'
            POSTGRESQL | numeric           | 1.000000000000001                   | 1.000000000000002
            POSTGRESQL | real              | 0.7                                 | 0.70000005
            PGBOUNCER  | int               | 2147483646                          | 2147483647
            MARIADB    | timestamp(6) null | '2024-10-27 00:30:00.000001'        | '2024-10-27 00:30:00.000002'
            MARIADB    | bigint unsigned   | 18446744073709551614                | 18446744073709551615
            SQLSERVER  | datetime          | '2024-01-01T10:00:00.007'           | '2024-01-01T10:00:00.010'
            SQLSERVER  | datetime2(7)      | '2024-01-01T10:00:00.1234567'       | '2024-01-01T10:00:00.1234568'
            SQLSERVER  | datetimeoffset(7) | '2024-10-27T02:30:00.0000001+02:00' | '2024-10-27T02:10:00+01:00'
            """)
    void noPrecisionOrZoneIsLost(String database, String type, String low, String high) throws Exception {
        create(database, type);
        String source = "table='" + table + "' cursor='c' lag='0' sorted-by='id'";
        add(1, low);
        assertThat(night(source, ID)).isEqualTo("1");
        add(2, low);
        add(3, high);
        assertThat(night(source, ID)).isEqualTo("2 3");
        assertThat(night(source, ID)).isEmpty();
        add(4, high);
        assertThat(night(source, ID)).isEqualTo("4");
        add(5, "null");
        run(flow(source, ID)).fails("it is the cursor, but has no value");
    }

    @ParameterizedTest
    @ValueSource(strings = {"H2", "SQLITE", "POSTGRESQL", "MARIADB", "SQLSERVER"})
    void theDatabaseNarrowsAQuery(String database) throws Exception {
        create(database, "int");
        add(0, "0");
        int id = 10;
        add(id, "1");
        String source = "cursor='c' lag='0'";
        String least = "<parameter name='least' type='int32' default='-1'/>";
        run(least + flow(source, query("select * from " + table + " where id > :least") + ID))
                .succeeds();
        for (String sql : List.of(
                "select id, c from T where id > :least order by id desc; -- the end",
                "select x.id, x.c from T x where id > :least order by x.id desc",
                "with a as (select * from T where id > :least), b as (select * from a) select * from b where id > :least order by 1 desc",
                "select id, c from T where id % 2 = 0 union all select id, c from T where id % 2 = 1 and id > :least order by id desc",
                "select id, c from T where id > :least order by 0 - id")) {
            add(++id, "" + id);
            add(++id, "" + id);
            run(least + flow(source, query(sql.replace("T", table)) + ID)).succeeds();
            assertThat(project.read("out.csv")).as(sql).isEqualTo(id + "\n" + (id - 1) + "\n");
            if (sql.endsWith("0 - id")) {
                assertThat(log).contains("the database gives all the query's rows");
            } else {
                assertThat(log).as(sql).containsPattern("passed over by the cursor\\D+1\\b|\\b1 rows? passed over");
            }
        }
    }

    @Test
    void aProcedureIsReadWhole() throws Exception {
        create("MARIADB", "int");
        sql("create procedure " + table + "() select * from " + table);
        add(1, "1");
        assertThat(night("cursor='c'", query("call " + table + "()") + ID)).isEqualTo("1");
        add(2, "2");
        assertThat(night("cursor='c'", query("call " + table + "()") + ID)).isEqualTo("2");
        sql("drop procedure " + table);
    }

    @Test
    void theRepeatedHourOfALocalTimeIsWithinTheUsualLag() throws Exception {
        create("H2", "timestamp");
        String source = "table='" + table + "' cursor='c'";
        add(1, "'2024-10-27 02:59:59.999'");
        night(source, ID);
        add(2, "'2024-10-27 02:00:00'");
        assertThat(night(source, ID)).isEqualTo("2");
    }

    @Test
    void textThatSqliteCannotOrderNeedsAFormat() throws Exception {
        create("SQLITE", "text");
        String source = "table='" + table + "' cursor='c'";
        add(1, "'31 Jan 2024'");
        run(flow(source, ID + declare("c date"))).fails("does not begin with a year");
        String columns = ID + "<column name='c' type='date' format='d MMM yyyy'/>";
        assertThat(night(source, columns)).isEqualTo("1,2024-01-31");
        add(2, "'1 Feb 2024'");
        assertThat(night(source, columns)).isEqualTo("2,2024-02-01");
    }
}
