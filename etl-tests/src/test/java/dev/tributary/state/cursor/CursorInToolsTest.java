package dev.tributary.state.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.tools.preview.Preview;
import dev.tributary.tools.test.Tests;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CursorInToolsTest {
    private static final String PACKAGE = """
            <package>
              <jdbc-connection name="db" url="jdbc:h2:./db"/>
              <dataflow>
                <jdbc-source name="s" connection="db" cursor="id">
                  <query>select x id, 'row' || x v from system_range(1, 3)</query>
                  <column name="v"/>
                </jdbc-source>
                <csv-destination path="out.csv" mode="append"/>
              </dataflow>
            </package>""";

    @Test
    void previewsAndTestsNeitherReadNorMoveTheCursor(@TempDir Path folder) {
        Project project = new Project(folder)
                .write("src/etl/load.xml", PACKAGE)
                .write(
                        "t.xml",
                        "<test package='load'><given source='s'>v\nz</given><expect at='out.csv'>v\nz</expect></test>");
        project.runPackage(
                        "<jdbc-connection name='db' url='jdbc:h2:./db'/><sql connection='db'>create table t(n int)</sql>")
                .succeeds();
        Tests.Choice choice = new Tests.Choice(List.of(Path.of("t.xml")), List.of(), Path.of(Tests.REPORT_FOLDER));
        for (int night = 0; night < 2; night++) {
            Result.of(log -> Preview.show(new Request(folder), "s", 10, log)).succeeds("row1", "row3");
            Result.of(log -> Tests.run(new Request(folder), choice, log)).succeeds();
            project.run("src/etl/load.xml").succeeds();
            assertThat(project.read("out.csv")).isEqualTo("v\nrow1\nrow2\nrow3\n");
        }
    }
}
