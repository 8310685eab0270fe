package dev.tributary.jdbc.replicate.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.StateRequest;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Two empty schemas of one PostgreSQL, as the connections "shop" and "warehouse". */
@Tag("slow")
abstract class LogFixture {
    static final String SERVER = System.getenv("ETL_TEST_POSTGRESQL");
    static final String ITEMS =
            "create table items(id int primary key, name text); insert into items values (1, 'a'), (2, 'b'), (3, 'c')";

    /** No copy of the source would leave this in the target, so it shows that a row has not been read again. */
    private static final String UNTOUCHED = "untouched";

    final String own = "t" + UUID.randomUUID().toString().replace("-", "");
    String sourceUrl = SERVER + "&currentSchema=" + own;
    String targetUrl = sourceUrl + "_copy";
    String task = "<replicate name='copy' from='shop' to='warehouse' tables='*' cursor='log'/>";
    Project project;
    Connection source;
    Connection target;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        project = new Project(folder);
        source = DriverManager.getConnection(sourceUrl);
        target = DriverManager.getConnection(targetUrl);
        change("create schema " + own + "; create schema " + own + "_copy");
    }

    @AfterEach
    void dropSlots() throws SQLException {
        for (String slot : slots()) {
            change("select pg_drop_replication_slot('" + slot + "')");
        }
        for (String publication : publications()) {
            change("drop publication " + publication);
        }
        source.close();
        target.close();
    }

    List<String> slots() throws SQLException {
        return Sql.texts(source, "select slot_name from pg_replication_slots");
    }

    List<String> publications() throws SQLException {
        return Sql.texts(source, "select pubname from pg_publication");
    }

    void change(String sql) throws SQLException {
        Sql.execute(source, sql);
    }

    Project written() {
        String connections = "<jdbc-connection name='shop' url='%s'/><jdbc-connection name='warehouse' url='%s'/>"
                .formatted(sourceUrl, targetUrl)
                .replace("&", "&amp;");
        return project.write("package.xml", "<package>" + connections + task + "</package>");
    }

    Result run() {
        return written().run("package.xml");
    }

    Result state(String... resets) {
        StateRequest command = new StateRequest(List.of(), List.of(resets), List.of());
        return written().call((request, log) -> command.execute(request.paths(List.of(Path.of("package.xml"))), log));
    }

    static List<String> rows(Connection connection, String table) throws SQLException {
        return Sql.texts(connection, "select t::text from " + table + " t order by 1");
    }

    /** Runs, and holds these tables of the target to the source's. */
    Result catchUp(String... tables) throws SQLException {
        Result result = run().succeeds();
        for (String table : tables) {
            assertThat(rows(target, table)).as(result.log()).isEqualTo(rows(source, table));
        }
        return result;
    }

    /** The same, and shows that the row of the first table with id 1, which must have a name, was left alone. */
    Result follow(String... tables) throws SQLException {
        String name = "select name from " + tables[0] + " where id = 1";
        String before = Sql.texts(target, name).get(0);
        String rename = "update " + tables[0] + " set name = '%s' where id = 1";
        Sql.execute(target, rename.formatted(UNTOUCHED));
        Result result = run().succeeds();
        assertThat(Sql.texts(target, name)).as(result.log()).containsExactly(UNTOUCHED);
        Sql.execute(target, rename.formatted(before));
        for (String table : tables) {
            assertThat(rows(target, table)).as(result.log()).isEqualTo(rows(source, table));
        }
        return result;
    }
}
