package dev.tributary.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request.Unfinished;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResumeTest extends RepeatedRuns {
    private static final String IN_PASS_B = "<sequence when=\"%s\">" + FAULT + "</sequence>";

    @Test
    void aPlainRunBeginsAnewAndOnlyResumeGoesOn() {
        define("package.xml", trace("'a'") + FAULT + trace("'b'"));
        run().fails();
        assertThat(run().fails().log()).contains("run with --resume");
        mend();
        resume().succeeds("had ended");
        assertThat(trace()).containsExactly("a", "a", "b");
        assertThat(journals()).isEmpty();
        resume().succeeds();
        assertThat(trace()).containsExactly("a", "a", "b", "a", "b");
    }

    @Test
    void aPackageOfOneTaskLeavesNoTrace() {
        define("package.xml", trace("'a'"));
        run().succeeds();
        define("package.xml", FAULT);
        run().fails();
        assertThat(project.folder().resolve(".etl")).doesNotExist();
    }

    @Test
    void aPlainPackageNeedsNeitherTheFolderNorATable() {
        project.write(".etl", "a file is in the way");
        define(
                "package.xml",
                DATABASE + "<sql connection='db'>create table t(id text)</sql>"
                        + "<dataflow><csv-source path='one.csv'/><jdbc-destination connection='db' table='t'/></dataflow>"
                        + trace("'a'"));
        assertThat(run().succeeds().log()).doesNotContain("warning");
        assertThat(query("select name from sqlite_master")).containsExactly("t");
    }

    @Test
    void aRowLoopKeepsItsListAndItsVariables() {
        project.write("rows.csv", "k,v\na,1\nb,\n\"c|\t\\n\",3\n");
        define(
                "package.xml",
                """
                <variable name='seen' value=''/><variable name='key'/>
                <foreach-row variable='row' into='key'><rows><csv-source path='rows.csv'/></rows>
                  <set variable='key'>UPPER(@key)</set>
                """ + trace("@key") + IN_PASS_B.formatted("@key == 'B'")
                        + "<set variable='seen'>@seen + @key + COALESCE(@[row.v], '-')</set></foreach-row>"
                        + trace("@seen"));
        run().fails();
        project.write("rows.csv", "k,v\nz,9\n");
        mend();
        resume().succeeds();
        assertThat(trace()).containsExactly("A", "B", "C|\t\\N", "A1B-C|\t\\N3");
    }

    @Test
    void aFileLoopKeepsItsListAndPassesOverWhatHasGone() throws IOException {
        List.of("a", "b", "c", "d").forEach(name -> project.write("in/" + name, ""));
        define(
                "package.xml",
                "<foreach-file path='in/*' variable='f'>" + trace("@[f.name]") + IN_PASS_B.formatted("@[f.name] == 'b'")
                        + "</foreach-file>");
        run().fails();
        project.write("in/e", "");
        Files.delete(project.folder().resolve("in/c"));
        mend();
        resume().succeeds("in/c has gone");
        assertThat(trace()).containsExactly("a", "b", "d");
    }

    @Test
    void aTaskThatHadEndedNoLongerNeedsItsFile() {
        project.write("a.csv", "id\n1\n");
        define(
                "package.xml",
                "<dataflow><csv-source path='a.csv'/><csv-destination path='b.csv'/></dataflow>"
                        + "<move-file from='a.csv' to='done/'/>" + FAULT);
        run().fails();
        mend();
        resume().succeeds();
    }

    @Test
    void theFirstFormatStaysReadable() throws IOException {
        for (String name : List.of("package.xml", "20270102T092559Z-4c539906.4a3dd0f1.journal")) {
            try (InputStream sample = getClass().getResourceAsStream("/state-1/journal/" + name)) {
                project.write(name.endsWith(".xml") ? name : ".etl/_default/runs/" + name, sample.readAllBytes());
            }
        }
        mend();
        resume().succeeds("b after a,b,", "c after a,b,c,");
        assertThat(project.list("out")).containsExactly("c.csv");
        assertThat(journals()).isEmpty();
    }

    @Test
    void aLoopsHandlerSeesItsLastPass() {
        project.write("in/a", "").write("in/b", "");
        define(
                "package.xml",
                "<foreach-file path='in/*' variable='f'>" + trace("'pass'") + "<on-success>" + FAULT
                        + trace("@[f.name]") + "</on-success></foreach-file>");
        run().fails();
        mend();
        resume().succeeds();
        assertThat(trace()).containsExactly("pass", "pass", "b");
    }

    @Test
    void branchesAndCalledPackagesGoOnUnderTheSameId() {
        define(
                "child.xml",
                "<variable name='v' value='old'/><set variable='v'>'new'</set>" + trace("@[run.id]") + FAULT
                        + trace("@v") + trace("@[run.id]"));
        define(
                "package.xml",
                "<parallel max-tasks='1'>" + trace("'branch'") + "<run-package package='child'/></parallel>");
        run().fails();
        mend();
        resume().succeeds();
        assertThat(trace()).containsExactly("branch", trace().get(1), "new", trace().get(1));
    }

    @Test
    void aRolledBackSequenceStartsOverWithItsVariablesPutBack() {
        define(
                "package.xml",
                DATABASE + "<variable name='n' type='int32' value='0'/><parameter name='ok' default='no'/>"
                        + "<sql connection='db'>create table t(n int)</sql><sequence transaction='db'><set variable='n'>@n + 1</set>"
                        + "<sql connection='db'>insert into t values(:n)</sql><fail when=\"@ok == 'no'\" message='no'/></sequence>");
        run().fails();
        given("ok", "yes");
        resume().succeeds();
        assertThat(query("select n from t")).containsExactly("1");
    }

    @Test
    void packagesThatHadEndedAreNotRunAgain() {
        define("a.xml", trace("'a'"));
        define("b.xml", FAULT);
        define("c.xml", trace("'c'"));
        run(Unfinished.DECIDE, "a.xml", "b.xml", "c.xml").fails();
        mend();
        run(Unfinished.RESUME, "a.xml", "b.xml", "c.xml").succeeds();
        assertThat(trace()).containsExactly("a", "c");
        assertThat(journals()).isEmpty();
    }

    @Test
    void aTaskThatWasLetPassIsTriedAgainAlone() {
        define(
                "package.xml",
                "<sequence on-error='continue'>" + FAULT + trace("'late'") + "</sequence>" + trace("'b'"));
        run().fails();
        resume().fails();
        mend();
        resume().succeeds();
        assertThat(trace()).containsExactly("b", "late");
    }

    @Test
    void theTaskThatFailedMayBeEditedAndThoseThatEndedMayNot() {
        define("package.xml", trace("'a'") + FAULT);
        run().fails();
        define("package.xml", trace("'A'") + FAULT);
        resume().fails("has been changed since it ended", "--restart");
        define("package.xml", "<log message='first'/>" + trace("'a'") + FAULT);
        resume().fails("has been added before");
        define("package.xml", FAULT);
        resume().fails("is gone");
        define("package.xml", "\n<!-- mended -->\n" + trace("'a'") + trace("'b'"));
        resume().succeeds();
        assertThat(trace()).containsExactly("a", "b");
    }

    @Test
    void aParameterThatAnEndedTaskUsedMayNotChange() {
        define("package.xml", "<parameter name='day'/><variable name='v' value='${day}'/>" + trace("@v") + FAULT);
        given("day", "mon");
        run().fails();
        mend();
        given("day", "tue");
        resume().fails("-Dday=mon");
        run(Unfinished.RESTART).succeeds();
        assertThat(trace()).containsExactly("mon", "tue");
    }

    @Test
    void noSecretIsStored() {
        project.write("logins.csv", "site,password\na,first-sesame\nb,second-sesame\n");
        define(
                "package.xml",
                """
                <parameter name='word' secret='true'/><variable name='header'/>
                <set variable='header'>'is ' + @word</set>
                <foreach-row variable='row'><rows><csv-source path='logins.csv'/></rows>
                """ + IN_PASS_B.formatted("@[row.site] == 'b'") + trace("@header + ' ' + @[row.password]")
                        + "</foreach-row>");
        given("word", "open-sesame");
        run().fails();
        assertThat(project.read(journals().get(0))).doesNotContain("sesame");
        mend();
        project.write("logins.csv", "site,password\nb,x\n");
        resume().fails("hold secrets");
        project.write("logins.csv", "site,password\na,first-sesame\nb,third-sesame\n");
        resume().succeeds();
        assertThat(trace()).containsExactly("is open-sesame first-sesame", "is open-sesame third-sesame");
    }

    @Test
    void aSecretThatCannotBeSetAgainFailsItsReader() {
        define(
                "package.xml",
                DATABASE + "<variable name='token'/><sql connection='db' into='token'>select 'sesame'</sql>" + FAULT
                        + trace("@token"));
        run().fails();
        assertThat(project.read(journals().get(0))).doesNotContain("sesame");
        mend();
        resume().fails("may have held a secret");
    }

    @Test
    void aDamagedOrNewerJournalIsLeftAlone() {
        define("package.xml", trace("'a'") + FAULT);
        run().fails();
        mend();
        String name = journals().get(0);
        String damaged = project.read(name).replace("COMMITTED", "COMMITTEE");
        project.write(name, damaged);
        resume().fails("is damaged");
        assertThat(project.read(name)).isEqualTo(damaged);
        project.write(name, JournalLines.spell(List.of(Fact.of(Fact.Kind.JOURNAL, "2"))));
        resume().fails("newer version");
        assertThat(trace()).containsExactly("a");
        run().succeeds("newer version");
    }

    @Test
    void aPassCostsAFewBytesHoweverManyCameBefore() throws IOException {
        define(
                "package.xml",
                "<variable name='n' type='int32' value='0'/><while condition='@n &lt; 2000'>"
                        + "<set variable='n'>@n + 1</set>" + IN_PASS_B.formatted("@n == 1999") + "</while>"
                        + trace("CAST(@n AS string)"));
        run().fails();
        assertThat(Files.size(project.folder().resolve(journals().get(0)))).isLessThan(2000 * 200);
        mend();
        resume().succeeds();
        assertThat(trace()).containsExactly("2000");
    }
}
