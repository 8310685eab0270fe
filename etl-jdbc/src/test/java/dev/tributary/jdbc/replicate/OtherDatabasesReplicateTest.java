package dev.tributary.jdbc.replicate;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.testing.Derby;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The databases that have only the standard's rules, and other ways to those that have their own. */
@Tag("slow")
class OtherDatabasesReplicateTest extends ReplicaFixture {

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "derby", "mysql", "pgbouncer"})
    void rowsGoThereAndBack(String kind) throws Exception {
        open(Brand.H2, Brand.H2);
        try (Store server = new Store(kind.equals("mysql") ? Brand.MARIADB : Brand.H2, project.folder())) {
            String url = switch (kind) {
                case "duckdb" -> "jdbc:duckdb:between.duckdb";
                case "derby" -> Derby.emptyDatabase();
                case "mysql" -> server.url.replace("mariadb:", "mysql:").replace("sslMode=disable", "sslMode=DISABLED");
                default -> System.getenv("ETL_TEST_PGBOUNCER");
            };
            assumeTrue(url != null);
            String table = "t" + Math.abs(url.hashCode() ^ source.url.hashCode());
            String tasks = connections() + "<jdbc-connection name='between' url='" + url.replace("&", "&amp;") + "'/>"
                    + """
                    <replicate name='in' from='shop' to='between' cursor='v' deletes='true'><table name='t' as='%s'/></replicate>
                    <replicate name='out' from='between' to='warehouse' cursor='v' deletes='true'><table name='%<s' as='t'/></replicate>""".formatted(table);
            source.run("""
                    create table t (id int primary key, name varchar(3), price decimal(6,2), v timestamp);
                    insert into t values (1, 'é', 1.5, '2024-01-01 10:00:00.123456'), (2, null, null, '2024-01-01'), (3, 'c', 3, '2024-01-01 10:00:00')""");
            project.runPackage(tasks).succeeds();
            assertAlike("t");
            source.run("alter table t add n int default 7; delete from t where id = 2");
            project.runPackage(tasks).succeeds();
            source.run(
                    "update t set name = 'd' where id = 3; delete from t where id = 1; insert into t (id) values (4)");
            project.runPackage(tasks).succeeds("1 row inserted, 1 updated, 1 deleted");
            assertAlike("t");
        }
    }
}
