package dev.tributary.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.scd.Warehouse;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SqlCommandTest {
    private static final String ADD = "<sql-command name='c' input='in' connection='db' %s>"
            + "UPDATE t SET trail = trail || :CITY WHERE id = :id AND :run.id IS NOT NULL</sql-command>";

    @TestFactory
    Stream<DynamicTest> runsEachRowOnceInOrderAndAllOrNothing() {
        return Stream.of("h2", "sqlite").map(product -> DynamicTest.dynamicTest(product, () -> check(product)));
    }

    private static void check(String product) throws SQLException {
        try (Warehouse db = new Warehouse(product)) {
            db.execute("CREATE TABLE t (id VARCHAR(9), trail VARCHAR(99) DEFAULT '' NOT NULL)");
            db.execute("INSERT INTO t (id) VALUES ('a')");
            String[] rows = {"a,,1,", "a,,';--,", "a,,,", "x,,2,", "a,,3,", "a,,,", "a,,4,"};
            db.load(ADD.formatted(""), rows).fails("the statement for (", "was refused");
            assertThat(db.rows("SELECT * FROM t")).containsExactly("a ");

            String redirected = ADD.formatted("on-error='redirect' must-change='true'")
                    + "<csv-destination input='c.error' path='bad.csv' columns='id, error_code'/>";
            db.load(redirected, rows).succeeds();
            assertThat(db.rows("SELECT * FROM t")).containsExactly("a 1';--34");
            assertThat(db.project.read("bad.csv")).isEqualTo("id,error_code\na,refused\nx,no-match\na,refused\n");

            db.project.cramped();
            db.load(
                            "<jdbc-destination connection='db' table='t' columns='id'/>" + ADD.formatted(""),
                            "b,,1,",
                            "c,,2,",
                            "d,,3,",
                            "b,,4,")
                    .succeeds();
            assertThat(db.rows("SELECT * FROM t WHERE id > 'a' ORDER BY id"))
                    .containsExactly("b 14", "b 14", "c 2", "d 3");
        }
    }

    @Test
    void mistakesAreFoundBeforeTheRun() throws SQLException {
        try (Warehouse db = new Warehouse("h2")) {
            String command = "<sql-command connection='db'>%s</sql-command>";
            db.load(command.formatted("DELETE FROM t WHERE c = :cty")).isInvalid(":cty is no column", "city");
            db.load(command.formatted("/* first */ drop table t"))
                    .isInvalid("DROP could end the data flow's transaction");
            db.load(command.formatted("SELECT :id")).isInvalid("<lookup>");
            db.load(command.formatted("DELETE FROM t; DELETE FROM u")).isInvalid("2 statements");
        }
    }
}
