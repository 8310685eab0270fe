package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.tools.preview.Preview;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source whose query writes through a procedure. What it wrote is refused or kept, and never dropped in silence. */
@Tag("slow")
class WritingQueryTest extends FaultFixture {
    private static final String TABLE =
            "<sql connection='db'>create table t(id int, sent int); insert into t values (1, 0)</sql>";

    private String connection;

    private static String reading(String query, String then) {
        return flow(
                "<jdbc-source name='in' connection='db'><query>" + query
                        + "</query><column name='id' type='int32'/></jdbc-source>",
                then,
                csv("out.csv", "replace"));
    }

    private String sent() {
        project.runPackage(connection + reading("select sent as id from t", "")).succeeds();
        return project.read("out.csv").strip();
    }

    @ParameterizedTest
    @ValueSource(strings = {"call take()", "select * from take()"})
    void h2TellsThatItWroteAndItIsRefused(String query) {
        connection = Store.connection("db", "jdbc:h2:./db");
        project.runPackage(connection + TABLE + """
                <sql connection='db'>create alias take for '%s.take'</sql>""".formatted(Procedures.class.getName()))
                .succeeds();
        project.runPackage(connection + reading(query, "")).fails("changed data through a procedure");
        assertThat(file("out.csv")).doesNotExist();
        project.runPackage(connection + reading("select id from t for update", ""))
                .succeeds();
        assertThat(sent()).isEqualTo("0");
        project.runPackage(connection + "<sequence transaction='db'>" + reading(query, "") + "</sequence>")
                .succeeds();
        assertThat(sent()).isEqualTo("1");
    }

    /** HSQLDB stands for SQL Server and the databases that we do not know, which take the same way. */
    @Test
    void elsewhereItCommitsWithTheFlow() {
        connection = Store.connection("db", "jdbc:hsqldb:mem:" + UUID.randomUUID());
        project.runPackage(connection + TABLE + """
                <sql connection='db' split='none'>create procedure take() modifies sql data dynamic result sets 1
                  begin atomic declare taken cursor with return for select id from t; update t set sent = sent + 1; open taken; end</sql>""").succeeds();
        project.runPackage(
                        connection + reading("call take()", "<derive><column name='x'>1 / (id - 1)</column></derive>"))
                .fails("zero");
        project.call((request, log) -> Preview.show(request.paths(List.of(Path.of("package.xml"))), "in", 5, log))
                .succeeds();
        assertThat(sent()).isEqualTo("0");
        project.runPackage(connection + reading("call take()", "")).succeeds();
        assertThat(sent()).isEqualTo("1");
    }

    public static final class Procedures {
        private Procedures() {}

        /** H2 first calls it only for its columns. */
        public static ResultSet take(java.sql.Connection connection) throws SQLException {
            if (!connection.getMetaData().getURL().contains("columnlist")) {
                connection.createStatement().execute("update t set sent = 1");
            }
            return connection.createStatement().executeQuery("select id from t");
        }
    }
}
