package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "ETL_TEST_POSTGRESQL", matches = ".+")
class PostgresTest extends PostgresContract {
    @Override
    String emptyDatabase() throws SQLException {
        String server = System.getenv("ETL_TEST_POSTGRESQL");
        execute(server, "create schema " + own);
        return server + "&currentSchema=" + own;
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

    /** A query that takes a value is read through a cursor, and any other through COPY. */
    @Test
    void copyReadsWhatACursorReads() {
        sql("""
 select setseed(0.5);
 create table t as select n::int2 small, n * 4000000000 big, n % 2 = 0 flag, (random() * 10 ^ (n % 60 - 30))::float8 single,
   (random() - 0.5) * 10 ^ (n % 600 - 300) twice, (n / 7.0)::numeric(12,3) amount, date '2000-01-01' + n as day,
   timestamptz '1900-01-01 00:00+03' + random() * interval '200 years' instant, md5(n::text)::uuid id,
   translate(md5(n::text), '0123456789abc', E'\\\\N\\t\\n\\r\\b\\f\\013.é😀 "') note, (n % 99)::char(4) code, array[n, null] list
   from generate_series(1, 2000) n;
 insert into t(note, single, twice, instant, amount, day) values (null, 'NaN', '-Infinity', null, null, null), ('', '-0', '-0', null, null, null),
   (E'\\\\N', null, null, null, null, null), (E'\\\\.', 'Infinity', 'NaN', null, null, null), ('a', 0, 0, 'infinity', 0, null),
   ('b', 0, 0, '0001-01-01 00:00+00 BC', 0, null), ('c', 0, 0, null, 'NaN', null), ('d', 0, 0, null, 0, '10000-01-01')""");
        String flow = """
 <parameter name='all' type='boolean' default='true'/><dataflow>
 <jdbc-source name='s' connection='db' on-error='redirect'><query>select *, current_query() like 'COPY%%' copied from t %s</query></jdbc-source>
 <csv-destination path='%2$s.csv'/><csv-destination input='s.error' path='%2$s.bad' columns='error_line, error_column'/></dataflow>""";
        run(flow.formatted("where :all", "cursor")).succeeds();
        assertThat(project.read("cursor.bad").lines()).hasSize(5);
        for (int pass = 0; pass < 2; pass++, project.cramped()) {
            run(flow.formatted("-- all", "copy")).succeeds();
            assertThat(project.read("copy.csv"))
                    .isEqualTo(project.read("cursor.csv").replace(",false\n", ",true\n"))
                    .endsWith(",true\n");
            assertThat(project.read("copy.bad")).isEqualTo(project.read("cursor.bad"));
        }
    }

    @Test
    void aCopyThatIsGivenUpLeavesTheNextTaskAConnection() {
        String endless =
                "<dataflow on-error='handled'><jdbc-source connection='db'><query>select %s n from (select generate_series(1, 2000000000) n) q</query>"
                        + declare("n decimal(5,0)")
                        + "</jdbc-source><discard/></dataflow><sql connection='db'>select 1</sql>";
        run(endless.formatted("n")).succeeds("100000");
        run(endless.formatted("1 / (50000 - n)")).succeeds("division by zero");
    }

    @Test
    void aLimitOnStatementsAppliesToEachFetch() {
        url += "&options=-c%20statement_timeout=1h";
        flow("<jdbc-source connection='db'><query>select current_query() like 'COPY%' copied</query></jdbc-source><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("copied\nfalse\n");
    }

    @Test
    void aRefusalLateInALongCopyCostsNoOtherRow() {
        sql("create table t(id int primary key, n smallint check (n > 0))");
        assertThat(refused(
                        ID_N, numbered(1, 30_000, id -> id % 14_000 == 0 ? "0" : "1"), "table='t'", "id, error_column"))
                .isEqualTo("14000,n\n28000,n\n");
        assertThat(stored("t", ID_N).lines()).hasSize(29_998);
    }

    @Test
    void nothingSentAsTextIsCutOrRounded() {
        List<List<String>> cases = List.of(
                List.of("name", "x".repeat(63), "é".repeat(32)),
                List.of("name[]", "{a}", "{" + "x".repeat(64) + "}"),
                List.of("interval second(0)", "00:00:01.0", "00:00:01.5"),
                List.of("interval(0)", "2000 ms", "2500 ms"),
                List.of("interval", "1.123456 s", "1.1234567 s"),
                List.of("timetz(0)", "10:00:00+01", "10:00:00.5+01"),
                List.of("numeric(4,1)[]", "{1.20}", "{1.25}"),
                List.of("numeric(5,-2)", "1234500", "1234550"),
                List.of("real[]", "{0.1}", "{0.123456789}"),
                List.of("date[]", "{2024-01-01 00:00:00}", "{2024-01-01 10:00:00}"),
                List.of("timestamp(1)[]", "{2024-01-01 10:00:00.5}", "{2024-01-01 10:00:00.55}"));
        for (List<String> one : cases) {
            sql("drop table if exists t; create table t(id int, v " + one.get(0) + ")");
            assertThat(refused(
                            "id int32; v string",
                            "1," + one.get(1) + "\n2," + one.get(2) + "\n",
                            "table='t'",
                            "id, error_column"))
                    .as(one.get(0))
                    .isEqualTo("2,v\n");
        }
        sql("create table days(v interval day)");
        load("v string", "1 day 02:00\n", "table='days'").fails("drops the smaller units");
    }

    @Test
    void numbersOfOddSizesAreReadOrExplained() {
        sql("create table t(a numeric(5,-2)); insert into t values (1234500), (0), (100)");
        String query =
                "<jdbc-source connection='db'><query>select %s from t</query></jdbc-source><csv-destination path='out.csv' header='false'/>";
        flow(query.formatted("a")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("1234500\n0\n100\n");
        flow(query.formatted("avg(a)")).fails("round it in the SQL");
    }

    @Test
    void aFunctionsTemporaryTableEndsWithATaskThatHasAutoCommit() {
        sql(
                "create function stage() returns void language plpgsql as $$ begin create temp table scratch(id int); end $$");
        run("<sql connection='db' auto-commit='true'>select stage()</sql>".repeat(2))
                .succeeds();
    }
}
