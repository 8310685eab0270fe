package dev.tributary.component.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class H2Test extends DatabaseContract {
    @Override
    String emptyDatabase() {
        return "jdbc:h2:./data/db";
    }

    @Override
    String identity() {
        return "int generated always as identity primary key";
    }

    @Test
    void theFileIsBelowTheBaseFolder() {
        sql(STOCK);
        assertThat(project.list("data")).containsExactly("db.mv.db");
    }

    @Test
    void anIdentityThatInsertRefusesNeedsAChoice() {
        sql("create table t(id " + identity() + ", n int)");
        load(ID_N, "5,5\n", "table='t'").fails("keep-identity");
    }

    @Test
    void tasksShareOneConnection() {
        run("<variable name='first' type='int32'/><variable name='last' type='int32'/><sql connection='db' into='first'>select session_id()</sql>"
                        + "<dataflow>" + rows("in", ID_N, "1,1\n") + destination("table='t' create='true'")
                        + "</dataflow>"
                        + "<sql connection='db' into='last'>select session_id() where session_id() = :first</sql>")
                .succeeds();
    }

    @Test
    void intoNeedsExactlyOneRow() {
        sql(STOCK);
        String task = "<variable name='v' type='int32'/><sql connection='db' into='v'>%s</sql>";
        run(task.formatted("delete from stock; select id from stock")).fails("no row");
        run(task.formatted("select id from stock")).fails("more than one row");
        run(task.formatted("select id, n from stock")).fails("2 columns for 1 variable");
        run(task.formatted("select 1.5")).fails("variable \"v\": \"1.5\"");
        run(task.formatted("delete from stock")).fails("not a query");
        assertThat(stored("stock", ID_N)).isEqualTo("1,10\n2,20\n");
    }

    @Test
    void aScriptMayBeAFileInAnyEncoding() {
        project.write(
                "a.sql",
                "\uFEFFcreate table t(id varchar(9));\r\ninsert into t values ('é');\r\n"
                        .getBytes(StandardCharsets.UTF_16LE));
        project.write("b.sql", "insert into t values ('ü')".getBytes(StandardCharsets.ISO_8859_1));
        run("<sql connection='db' file='b.sql'/>").isInvalid("Set encoding");
        run("<sql connection='db' file='a.sql'/><sql connection='db' file='b.sql' encoding='windows-1252'/>")
                .succeeds();
        assertThat(stored("t", "id string")).isEqualTo("é\nü\n");
    }
}
