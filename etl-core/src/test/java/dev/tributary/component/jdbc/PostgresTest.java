package dev.tributary.component.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "ETL_TEST_POSTGRESQL", matches = ".+")
class PostgresTest extends ServerContract {
    @Override
    String emptyDatabase() throws SQLException {
        String server = System.getenv("ETL_TEST_POSTGRESQL");
        execute(server, "create schema " + own);
        return server + "&currentSchema=" + own;
    }

    @Override
    String identity() {
        return "int generated always as identity primary key";
    }

    @Override
    String sleep() {
        return "select pg_sleep(60)";
    }

    @Override
    void dropConnectionOnSecondRow() {
        sql(
                "alter table stock2 add check (case when id = 2 then pg_terminate_backend(pg_backend_pid()) else true end)");
    }

    @Test
    void copyIsNotUsedWhereItWouldDifferFromInsert() {
        sql("""
                create table staff(id int primary key, n int references staff);
                create table front(id int, n int); create table back(id int, n int);
                create rule onward as on insert to front do instead insert into back values (new.id, new.n)""");
        assertThat(refused(ID_N, "1,2\n2,\n", "table='staff'", "id")).isEqualTo("1\n");
        load(ID_N, "1,2\n", "table='front'").succeeds();
        assertThat(stored("back", ID_N)).isEqualTo("1,2\n");
    }

    @Test
    void itsOwnTypesTravelAsText() {
        sql("create type mood as enum ('up'); create table t(id int, m mood, j jsonb, a int[], x numeric, cash money)");
        String columns = "id int32; m string; j string; a string; x decimal(20,12); cash decimal(9,2)";
        String good = "1,up,[1],{1},0.000000000001,1234.50\n";
        assertThat(refused(columns, good + "2,down,[1],{1},1,1\n", "table='t'", "id"))
                .isEqualTo("2\n");
        load(columns, good, "table='t'").succeeds();
        assertThat(stored(own + ".T", columns)).isEqualTo(good + good);
    }

    @Test
    void aDeferredConstraintFailsBeforeAnythingCommits() {
        sql("create table t(id int unique deferrable initially deferred, n int)");
        run("<jdbc-connection name='first' url='jdbc:h2:./first'/><dataflow>" + rows("in", ID_N, "1,1\n1,2\n")
                        + "<jdbc-destination connection='first' table='t' create='true'/>"
                        + destination("input='in' table='t'") + "</dataflow>")
                .fails("duplicate key");
        url = "jdbc:h2:./first";
        flow(source("table='t'", ID_N) + "<discard/>").fails("there is no table");
    }

    @Test
    void theSessionIsInUtc() {
        run("<variable name='v' type='timestamp'/><sql connection='db' auto-commit='true'>vacuum pg_am</sql>"
                        + "<sql connection='db' into='v'>select t::timestamp from (select timestamptz '2024-01-01 00:00+00' t) q where t::timestamp = '2024-01-01' and '[\"a\"]'::jsonb ? 'a'</sql>")
                .succeeds();
    }

    /** A wide decimal among the columns sends them all as text. */
    @Test
    void everyTypeComesBackFromBinaryCopy() {
        Map<String, List<String>> samples = samples();
        samples.remove("decimal(38,10)");
        Random random = new Random(1);
        for (int scale = 0; scale <= 18; scale++) {
            int places = scale;
            samples.put(
                    "decimal(18," + scale + ")",
                    java.util.stream.LongStream.of(
                                    0, -1, 10_000, 999_999_999_999_999_999L, random.nextInt(), random.nextLong() / 10)
                            .mapToObj(unscaled ->
                                    BigDecimal.valueOf(unscaled, places).toPlainString())
                            .toList());
        }
        checkRoundTrip(samples);
    }

    @Test
    void aRefusalLateInALongCopyCostsNoOtherRow() {
        sql("create table t(id int primary key, n smallint check (n > 0))");
        assertThat(refused(
                        ID_N, numbered(1, 30_000, id -> id % 14_000 == 0 ? "0" : "1"), "table='t'", "id, error_column"))
                .isEqualTo("14000,n\n28000,n\n");
        assertThat(stored("t", ID_N).lines()).hasSize(29_998);
    }
}
