package dev.tributary.component.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.binding.script.UnbuiltClasses;
import dev.tributary.jdbc.scd.Warehouse;
import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowError;
import dev.tributary.script.RowScript;
import dev.tributary.script.ScriptContext;
import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
    private static final String SOURCE =
            "<csv-source path='in.csv' sorted-by='id'><column name='id' type='int32'/><column name='text'/></csv-source>";
    private static final String OUT = "<csv-destination input='s' path='out.csv'/>";

    private Project project;

    public static final class Words implements RowScript, AutoCloseable {
        private ScriptContext context;

        @Override
        public void start(ScriptContext given) {
            context = given;
        }

        @Override
        public void process(Row row, Output out) {
            for (String word : row.getString("TEXT").split(context.argument("at"), -1)) {
                if (word.equals("bad")) {
                    throw new RowError("a bad word");
                }
                out.add().set("word", word);
            }
        }

        @Override
        public void close() {
            context.log("closed");
        }
    }

    public static final class Total implements RowScript {
        private long total;

        @Override
        public void process(Row row, Output out) {
            total += row.getLong("id");
        }

        @Override
        public void finish(Output out) {
            out.add().set("total", total);
        }
    }

    public static final class Insert implements TaskScript {
        @Override
        public void run(TaskContext context) throws SQLException {
            try (Statement statement = context.connection().createStatement()) {
                statement.executeUpdate("INSERT INTO t VALUES (1)");
            }
            context.set("n", (Integer) context.get("n") + Long.parseLong(context.argument("add")));
        }
    }

    @BeforeEach
    void write(@TempDir Path folder) {
        project = new Project(folder).write("in.csv", "id,text\n1,a b c d e\n2,f bad\n3,g long\n4,h\n");
    }

    private static String script(Class<?> type, String attributes, String children) {
        return SOURCE + "<script name='s' class='" + type.getName() + "' " + attributes
                + "><argument name='at' value=' '/>" + children + "</script>" + OUT;
    }

    @Test
    void aRejectedRowTakesWhatItAddedWithIt() {
        String flow = script(Words.class, "columns='id' on-error='redirect'", "<column name='word' type='string(3)'/>")
                + "<csv-destination input='s.error' path='bad.csv' columns='id, error_code, error_column'/>";
        for (int run = 0; run < 2; run++) {
            project.runFlow(flow).succeeds("closed");
            assertThat(project.read("out.csv")).isEqualTo("id,word\n1,a\n1,b\n1,c\n1,d\n1,e\n4,h\n");
            assertThat(project.read("bad.csv"))
                    .isEqualTo("id,error_code,error_column\n2,refused,\n3,truncation,word\n");
            project.cramped();
        }
    }

    @Test
    void anotherExceptionStopsTheRunAndNamesItsLine() {
        project.write("in.csv", "id,text\n1,a\n2,\n")
                .runFlow(script(Words.class, "on-error='ignore'", "<column name='word'/>"))
                .fails("failed on row 2 at ScriptTest.java:", "NullPointerException", "closed");
        project.runFlow(script(Words.class, "", "")).fails("Add <column name=\"word\"/>");
        assertThat(project.list("")).doesNotContain("out.csv");
    }

    @Test
    void finishAddsRowsOnlyWhenNoColumnIsKept() {
        String total = "<column name='total' type='decimal(9,2)'/>";
        project.runFlow(script(Total.class, "columns='none'", total)).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("total\n10.00\n");
        project.runFlow(script(Total.class, "", total)).fails("Set columns=\"none\"");
    }

    @Test
    void orderEndsAtAReplacedColumn() {
        String join = "<merge-join left='s' right='s' on='id' type='semi'/><discard/>";
        project.validateFlow(script(Words.class, "", "<column name='text'/>") + join)
                .succeeds();
        project.validateFlow(script(Words.class, "", "<column name='id'/>") + join)
                .isInvalid("<sort");
    }

    @Test
    void aClassIsCheckedUnlessItIsYetToBeCompiled() {
        project.validateFlow(script(Insert.class, "", "")).isInvalid("is not a RowScript");
        project.validatePackage("<script class='no.Such'/>").isInvalid("there is no class no.Such");
        project.with(request ->
                        request.classLoader(new UnbuiltClasses(getClass().getClassLoader())))
                .validatePackage("<script class='no.Such'/>")
                .succeeds("compiled later");
    }

    @Test
    void aTaskCommitsAndSetsVariablesOnlyIfItSucceeds() throws SQLException {
        try (Warehouse db = new Warehouse("h2")) {
            db.execute("CREATE TABLE t (n INT)");
            db.project.write("in.csv", "");
            String tasks =
                    "<variable name='n' type='int32' value='5'/><foreach-file path='in.csv' variable='f'><script connection='db' class='"
                            + Insert.class.getName()
                            + "'><argument name='add' value='%s'/></script></foreach-file><sql connection='db'>INSERT INTO t VALUES (:n)</sql>";
            db.run(tasks.formatted("9999999999")).fails("variable \"n\"");
            db.run(tasks.formatted("2")).succeeds();
            assertThat(db.rows("SELECT n FROM t ORDER BY n")).containsExactly("1", "7");
        }
    }
}
