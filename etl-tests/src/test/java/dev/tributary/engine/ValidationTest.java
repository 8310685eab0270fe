package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    private static final String SOURCE =
            "<csv-source name='a' path='a.csv'><column name='id' type='int32'/><column name='Unit Price'/></csv-source>\n";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            <srot by='id'/><select columns='x'/><discard/>          ~ package.xml:[3,1] there is no <srot> in <dataflow>. Did you mean "sort"?
            <sort bye='id'/><discard/>                              ~ there is no attribute "bye". Did you mean "by"?
            <sort/><discard/>                                       ~ it has no by
            <sort by='Unit Price'/><discard/>                       ~ [brackets] round a name
            <sort by='id,'/><discard/>                              ~ a name is missing at the end
            <sort by='id, ID'/><discard/>                           ~ "ID" is a key twice
            <sort by='${key}'/><discard/>                           ~ takes no variables
            <sort by='id' distinct='ture'/><discard/>               ~ Did you mean "true"?
            <sort by='id' collation='ignorecase'/><discard/>        ~ there is no such collation
            <sort by='id'>desc</sort><discard/>                     ~ it takes no text
            <select columns='id, [unit price] as ID'/><discard/>    ~ two columns named "ID"
            <sort by='id'/>                                         ~ nothing reads its output
            <discard/><discard input='a.error'/>                    ~ Set on-error="redirect" on "a"
            <discard/><discard/>                                    ~ has no main output
            <discard name='A'/>                                     ~ line 2 has that name too
            <discard/><select name='x' input='y' columns='*'/><select name='y' columns='*'/> ~ Break the circle
            <csv-destination path='x'/><csv-destination input='a' path='./x'/> ~ is also written by the csv-destination on line 3
            <csv-destination path='${out}/x'/>                      ~ there is no parameter or variable "out"
            <csv-destination path='${env.NO_SUCH_VARIABLE}'/>       ~ NO_SUCH_VARIABLE is not set
            <csv-destination path='x' encoding='ansi'/>             ~ there is no such encoding
            <discard/><csv-source path='b'><column name='x' type='int'/></csv-source><discard/> ~ type="int": there is no such type. Did you mean "int32"?
            <discard/><csv-source path='b'><colum name='x'/></csv-source><discard/> ~ Did you mean "column"?
            <discard/><csv-source path='b' max-errors='5'/><discard/> ~ max-errors does nothing
            <discard></sort>                                        ~ this is not well-formed XML
            """)
    void oneMistakeGivesOneMessage(String components, String message) {
        assertThat(new Project(folder)
                        .validateFlow(SOURCE + components)
                        .isInvalid(message)
                        .errors())
                .hasSize(1);
    }

    @Test
    void saysInOneLineWhatOnlyADatabaseCouldTell() {
        String log = new Project(folder).validatePackage("""
                <jdbc-connection name='db' url='jdbc:h2:mem:'/><dataflow>
                <jdbc-source name='a' connection='db' table='A'><column name='x'/></jdbc-source>
                <jdbc-destination connection='db' table='A'/>
                <jdbc-source connection='db'><query>select x from C</query><column name='x'/></jdbc-source>
                <jdbc-destination connection='db' table='B'/></dataflow>""").succeeds().log();

        assertThat(log)
                .containsOnlyOnce("not checked")
                .contains(
                        "package.xml:[2,1] not checked: table A, the query on line 4, table B. Validate with --connect");
    }

    @Test
    void reportsEveryMistakeOfOneElement() {
        assertThat(new Project(folder)
                        .validateFlow(SOURCE + "<sort by='x, y' columns='z' colour='red'/><discard/>")
                        .errors())
                .hasSize(4);
    }

    @Test
    void aComponentMayReadOneBelowIt() {
        new Project(folder).validateFlow("<discard input='A'/>" + SOURCE).succeeds();
    }

    @Test
    void saysWhatItLeftUncheckedAndChecksItBeforeItRuns() {
        Project project = new Project(folder).write("a.csv", "id\n1\n");
        String flows =
                "<csv-source path='a.csv'/><csv-destination path='b.csv'/></dataflow><dataflow><csv-source path='b.csv'/><sort by='di'/><discard/>";
        project.validateFlow(flows).succeeds("not checked: csv-source and what depends on it", "b.csv");
        project.runFlow(flows).fails("there is no column \"di\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Se&cret;x", "Se&cret"})
    void malformedXmlShowsNoPartOfAPassword(String password) {
        Result result = new Project(folder).validatePackage("<jdbc-connection password='" + password + "'/>");
        assertThat(result.isInvalid("&amp;").log()).doesNotContain("cret");
    }

    @Test
    void doesNotExpandEntities() {
        Project project = new Project(folder).write("secret.txt", "hidden");
        Result result = project.write(
                        "p.xml", "<!DOCTYPE package [<!ENTITY x SYSTEM 'secret.txt'>]><package>&x;</package>")
                .validate("p.xml");
        assertThat(result.isInvalid("not well-formed").log()).doesNotContain("hidden");
    }
}
