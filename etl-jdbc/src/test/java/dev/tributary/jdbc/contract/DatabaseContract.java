package dev.tributary.jdbc.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every database must do alike. The tests' JVM is in St John's, where 02:30 on 10 March 2024 did not exist. */
abstract class DatabaseContract extends AwkwardTextContract {
    /** Each type, and values at its edges as they are written. */
    Map<String, List<String>> samples() {
        Map<String, List<String>> samples = new LinkedHashMap<>();
        samples.put("boolean", List.of("true", "false", ""));
        samples.put("int32", List.of("-2147483648", "2147483647", "0", ""));
        samples.put("int64", List.of("-9223372036854775808", "9223372036854775807", ""));
        samples.put("float64", List.of("0.1", "-1.7976931348623157E+308", "1.2345678901234567", ""));
        samples.put("decimal(12,2)", List.of("-9999999999.99", "0.10", "0.00", "12.00", ""));
        samples.put("decimal(38,10)", List.of("9999999999999999999999999999.9999999999", "-0.0000000001", ""));
        samples.put(
                "string",
                List.of("\"\"", "\"a\tb\\N\r\n\\.\n'\"\"--;:x\"", " padded ", "Ünï😀", "007", "x".repeat(5000), ""));
        samples.put("string(3)", List.of("äöü", "a ", ""));
        samples.put("binary", List.of("0x00ff5c0a09", "0x", ""));
        samples.put("date", List.of("0001-01-01", "1582-10-10", "1899-12-29", "9999-12-31", ""));
        samples.put("time", List.of("00:00:00", "23:59:59.999999", ""));
        samples.put(
                "timestamp",
                List.of(
                        "2024-03-10 02:30:00",
                        "2024-11-03 01:30:00.5",
                        "1582-10-10 12:00:00",
                        "9999-12-31 23:59:59.999999",
                        ""));
        samples.put("timestamptz", List.of("2024-03-10 02:30:00+00:00", "1900-01-01 00:00:00.25+00:00", ""));
        samples.put("uuid", List.of("ffffffff-0000-4000-8000-0123456789ab", ""));
        return samples;
    }

    @Test
    void everyTypeComesBackAsItWentByEveryPath() {
        checkRoundTrip(samples());
    }

    void checkRoundTrip(Map<String, List<String>> samples) {
        List<String> types = List.copyOf(samples.keySet());
        String columns = "id int32; "
                + IntStream.range(0, types.size())
                        .mapToObj(at -> "c" + at + " " + types.get(at))
                        .collect(joining("; "));
        String lines = numbered(
                0,
                6,
                id -> samples.values().stream()
                        .map(values -> values.get(id % values.size()))
                        .collect(joining(",")));
        flow(rows("in", columns, lines)
                        + destination("table='bulk' create='true'")
                        + destination("input='in' table='keyed' create='true' mode='upsert' key='id'")
                        + destination("input='in' table='keyed' mode='update' key='id'"))
                .succeeds("CREATE TABLE");
        assertThat(stored("bulk", columns)).isEqualTo(lines);
        assertThat(stored("keyed", columns)).isEqualTo(lines);
        flow("<jdbc-source connection='db' table='bulk'/>" + destination("table='copied' create='true'"))
                .succeeds();
        assertThat(stored("copied", columns)).isEqualTo(lines);
    }

    @Test
    void valuesAreBoundAndComeBackIntoVariables() {
        load(
                        "id int32; name string(40); due timestamp; price decimal(6,2)",
                        "1,x' or '1'='1,2024-03-10 02:30:00,1.50\n2,b,2024-03-10 03:30:00,1.50\n",
                        "table='t' create='true'")
                .succeeds();
        run("""
                <parameter name="who" default="x' or '1'='1"/>
                <parameter name="due-at" type="timestamp" default="2024-03-10 02:30:00"/>
                <parameter name="price" type="decimal(6,2)" default="1.5"/>
                <variable name="id" type="int64"/><variable name="due" type="timestamp"/>
                <sql connection="db" into="id, due">select id, due from t where name = :who and due = :due-at and price = :price</sql>
                <dataflow>
                  <jdbc-source connection="db"><query>select name from t where id = :id and due = :due and name != ':id';</query><column name="name"/></jdbc-source>
                  <csv-destination path="${id}.csv"/>
                </dataflow>""").succeeds();
        assertThat(project.read("1.csv")).isEqualTo("name\nx' or '1'='1\n");
    }

    @Test
    void aScriptIsOneTransaction() {
        sql(STOCK);
        run("<sql connection='db'>insert into stock values (3, 30);\ninsert into stock values (1, 11)</sql>")
                .fails("statement 2, on line 2");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void orderByGivesOurOrderWhateverTheCollation() {
        String columns = "name string(9); n int32";
        load(columns, "b,1\n😀,2\nB,3\n,4\n\uFFFD,5\na ,6\na,7\né,\n", "table='t' create='true'")
                .succeeds();
        assertThat(stored("t", columns)).isEqualTo(",4\nB,3\na,7\na ,6\nb,1\né,\n\uFFFD,5\n😀,2\n");
        assertThat(read("table='t' order-by='n desc'", "n int32")).isEqualTo("7\n6\n5\n4\n3\n2\n1\n\n");
        assertThat(read("table='t' order-by='name desc, n' collation='ignore-case'", columns))
                .endsWith("b,1\nB,3\na ,6\na,7\n,4\n");
        flow(source("table='t' sorted-by='name'", columns) + "<discard/>").fails("not sorted by name");
    }

    @Test
    void oddNamesAreQuoted() {
        project.write("odd.csv", "Order,Unit Price," + oddName() + "\n1,2,3\n");
        flow("<csv-source path='odd.csv'/>" + destination("table='[Order Details]' create='true'"))
                .succeeds();
        flow("<jdbc-source connection='db' table='order details'><column name='ORDER'/><column name='x' from=\""
                        + oddName() + "\"/></jdbc-source><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("ORDER,x\n1,3\n");
    }

    @Test
    void onlyRefusedRowsAreRedirected() {
        sql(STOCK);
        project.cramped();
        String lines = "3,30\n1,11\n4,\n5,50\n5,51\n6,1.5\n7,70\n8,x\n9,90\n";
        assertThat(refused("id int32; n string", lines, "table='stock'", "id, n, error_code"))
                .isEqualTo("1,11,refused\n4,,refused\n5,51,refused\n6,1.5,truncation\n8,x,conversion\n");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n3,30\n5,50\n7,70\n9,90\n");
    }

    @Test
    void aRefusedRowNamesItsTableColumnAndValue() {
        sql(STOCK);
        assertThat(load(ID_N, "3,30\n4,\n", "table='stock'")
                        .fails("column \"n\"", "(id 4, n NULL)")
                        .log())
                .containsIgnoringCase("table stock refused");
        assertThat(refused(ID_N, numbered(2, 300, id -> id == 200 ? "" : "1"), "table='stock'", "id, error_column"))
                .isEqualTo("2,id\n200,n\n");
    }

    @Test
    void checksAreRefusalsToo() {
        org.junit.jupiter.api.Assumptions.assumeTrue(hasChecks());
        sql("create table t(id int, n int check (n >= 0))");
        assertThat(refused(ID_N, "1,1\n2,-1\n3,3\n", "table='t'", "id, error_column"))
                .isEqualTo("2,n\n");
    }

    @Test
    void theDatabaseRoundsAndCutsNothing() {
        sql("create table t(id int, price decimal(5,2), code varchar(3), n int)");
        String lines = "1,1.005,a,1\n2,1000,a,1\n3,1,abc ,1\n4,1,a,1.5\n5,1.5,abc,2\n";
        assertThat(refused(
                        "id int32; price decimal(9,3); code string; n float64",
                        lines,
                        "table='t'",
                        "id, error_code, error_column"))
                .isEqualTo("1,truncation,price\n2,overflow,price\n3,truncation,code\n4,truncation,n\n");
        assertThat(stored("t", "id int32; price decimal(5,2); code string; n int32"))
                .isEqualTo("5,1.50,abc,2\n");
    }

    @Test
    void aFailureLeavesEveryTableAsItWas() {
        sql(STOCK);
        flow(rows("good", ID_N, "7,70\n") + destination("table='stock' mode='replace'")
                        + destination("input='good' table='fresh' create='true'") + rows("bad", ID_N, "8,x\n")
                        + "<discard/>")
                .fails("\"x\"");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
        flow(source("table='fresh'", ID_N) + "<discard/>").fails("there is no table \"fresh\"");
        load(ID_N, "", "table='stock' mode='replace'").fails("allow-empty");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
        load(ID_N, "", "table='stock' mode='replace' allow-empty='true'").succeeds();
        assertThat(stored("stock", ID_N)).isEmpty();
    }

    @Test
    void sourcesSeeTablesAsTheyWereBeforeTheFlow() {
        String before = numbered(1, 100, id -> String.valueOf(id + 100));
        load(ID_N, before, "table='t' create='true' key='id'").succeeds();
        project.cramped();
        flow(source("table='t'", ID_N) + destination("table='t' mode='replace' columns='n as id, id as n'")
                        + source("table='t' order-by='id'", ID_N) + "<csv-destination path='seen.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("seen.csv")).isEqualTo(before);
        assertThat(stored("t", ID_N)).isEqualTo(numbered(101, 200, id -> String.valueOf(id - 100)));
    }

    @Test
    void parentsAreWrittenBeforeChildrenAndEmptiedAfterThem() {
        sql(
                "create table parent(id int primary key); create table child(id int, n int, constraint up foreign key (n) references parent(id))");
        project.cramped();
        // Each child's parent comes late in the same stream, and the parents' errors are read last.
        String components = rows("in", ID_N, numbered(1, 20, id -> String.valueOf(21 - id)))
                + destination("name='parents' table='parent' columns='id' mode='replace' on-error='redirect'")
                + destination("input='in' table='child' mode='replace'") + "<discard input='parents.error'/>";
        flow(components).succeeds();
        flow(components).succeeds();
        assertThat(stored("child", ID_N).lines()).hasSize(20);
    }

    @Test
    void refusedRowsMayGoToATableFurtherUp() {
        sql(STOCK);
        project.cramped();
        flow(destination("input='load.error' table='rejects' create='true' columns='id, n'")
                        + rows("in", ID_N, numbered(1, 9, id -> "0"))
                        + destination("name='load' table='stock' on-error='redirect'"))
                .succeeds();
        assertThat(stored("rejects", ID_N)).isEqualTo("1,0\n2,0\n");
        assertThat(stored("stock", ID_N).lines()).hasSize(9);
    }

    @Test
    void replacingDoesNotCascade() {
        sql(
                STOCK
                        + "; create table line(id int, constraint up foreign key (id) references stock(id) on delete cascade); insert into line values (1)");
        load(ID_N, "1,11\n", "table='stock' mode='replace'").fails("would also delete or change");
        assertThat(stored("line", "id int32")).isEqualTo("1\n");
    }

    @Test
    void keyedModesActAsIfRowByRow() {
        sql("create table t(id int, n int); insert into t values (1, 10); insert into t values (2, 20)");
        load(ID_N, "2,20\n3,30\n3,31\n4,40\n3,32\n", "table='t' mode='upsert' key='id'")
                .succeeds();
        assertThat(stored("t", ID_N)).isEqualTo("1,10\n2,20\n3,32\n4,40\n");
        load(ID_N, "1,11\n9,90\n", "table='t' mode='update' key='id'").succeeds("whose key is not in the table");
        assertThat(refused(
                        "id int32; note string",
                        "2,a\n,b\n9,c\n",
                        "table='t' mode='delete' key='id'",
                        "note, error_code"))
                .isEqualTo("b,required\n");
        assertThat(stored("t", ID_N)).isEqualTo("1,11\n3,32\n4,40\n");
    }

    @Test
    void identitiesAndDefaultsFillWhatTheInputLacks() {
        sql("create table t(id " + identity() + ", n int, made int default 7)");
        load("n int32", "10\n", "table='t'").succeeds();
        load(ID_N, "90,20\n", "table='t' keep-identity='false'").succeeds();
        Result kept = load(ID_N, "50,30\n", "table='t' keep-identity='true'");
        if (!keepsIdentities()) {
            kept.fails("always numbers itself");
            assertThat(stored("t", ID_N + "; made int32")).isEqualTo("1,10,7\n2,20,7\n");
            return;
        }
        kept.succeeds();
        load("n int32", "40\n", "table='t'").succeeds();
        assertThat(stored("t", ID_N + "; made int32")).isEqualTo("1,10,7\n2,20,7\n50,30,7\n51,40,7\n");
    }

    @Test
    void validationWithConnectComparesColumns() {
        sql(STOCK);
        project.with(request -> request.connect(true));
        String tasks = "<dataflow>" + source("table='stock'", "idd int32") + "<discard/>" + source("table='stok'", ID_N)
                + destination("table='stock' columns='id, n as m'")
                + "<jdbc-source connection='db'><query>select id from stock</query><column name='n'/></jdbc-source><discard/></dataflow>";
        Result result = project.validatePackage(connection() + tasks)
                .isInvalid(
                        "connected to",
                        "no column \"idd\"",
                        "no table \"stok\"",
                        "no column \"m\"",
                        "the query has no column \"n\"");
        assertThat(result.errors()).hasSize(4);
        project.validatePackage(connection() + "<sql connection='db'>create table later(id int)</sql><dataflow>"
                        + source("table='later'", "id int32") + destination("table='fresh' create='true'")
                        + "</dataflow>")
                .succeeds("an earlier task may create");
    }

    @Test
    void aValueThatDoesNotFitItsDeclarationIsARowError() {
        sql(STOCK + "; insert into stock values (3, 3000)");
        flow(source("name='s' table='stock' order-by='id' on-error='redirect'", "id string; n decimal(3,0)")
                        + "<csv-destination path='good.csv' header='false'/>"
                        + "<csv-destination input='s.error' path='bad.csv' header='false' columns='error_code, error_column, error_text'/>")
                .succeeds();
        assertThat(project.read("good.csv")).isEqualTo("1,10\n2,20\n");
        assertThat(project.read("bad.csv")).isEqualTo("overflow,n,\"3,3000\"\n");
    }

    @Test
    void anEmptyResultStillHasItsColumns() {
        sql(STOCK);
        flow("<jdbc-source connection='db'><query>select id, n from stock where id = 0</query></jdbc-source><csv-destination path='none.csv'/>")
                .succeeds();
        assertThat(project.read("none.csv")).isEqualToIgnoringCase("id,n\n");
    }

    @Test
    void aChildAboveItsParentIsToldToMove() {
        sql(
                "create table parent(id int primary key, n int); create table child(id int, n int, foreign key (id) references parent(id))");
        flow(rows("in", ID_N, "1,1\n") + destination("table='child'") + destination("input='in' table='parent'"))
                .fails("so move the one for table");
    }
}
