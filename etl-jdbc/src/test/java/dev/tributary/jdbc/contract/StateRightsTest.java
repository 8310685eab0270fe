package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.transactions.FlowConnection;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.testing.Result;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** State for a user who may write the table stock, and create none. */
class StateRightsTest {
    private static final String PASSWORD = "loader7";

    abstract static class Rights extends DatabaseFixture {
        /** The name of the user, and of the schema on a server. */
        final String own = "t" + UUID.randomUUID().toString().replace("-", "");

        abstract String createUser();

        String grantee() {
            return own;
        }

        @Override
        String identity() {
            throw new UnsupportedOperationException();
        }

        private Result runAsUser(String tasks) {
            String signIn = url.startsWith("jdbc:h2:")
                    ? url + ";USER=" + own + ";PASSWORD=" + PASSWORD
                    : url.replaceFirst("user=\\w+&password=\\w+", "user=" + own + "&password=" + PASSWORD);
            return project.runPackage(
                    "<jdbc-connection name='db' url='" + signIn.replace("&", "&amp;") + "'/>" + tasks);
        }

        private void createStockAndUser() {
            sql("create table stock(id int, n int); " + createUser());
            sql("grant select, insert on stock to " + grantee());
        }

        @Test
        void isGivenTheStatementForAnAdministrator() {
            createStockAndUser();
            project.write("in/1.csv", "id,n\n1,10\n");
            String load = "<dataflow><csv-source path='in/*.csv' once='true'/>" + destination("table='stock'")
                    + "</dataflow>";
            String log =
                    runAsUser(load).fails("cannot create table tributary_state").log();
            assertThat(stored("stock", ID_N)).isEmpty();

            String ddl = log.substring(log.lastIndexOf("CREATE TABLE"))
                    .lines()
                    .findFirst()
                    .orElseThrow();
            sql(ddl + "; grant select, insert, update, delete on tributary_state to " + grantee());
            runAsUser(load).succeeds();
            runAsUser(load).succeeds();
            assertThat(stored("stock", ID_N)).isEqualTo("1,10\n");
        }

        @Test
        void tryingStateHarmsNoRows() {
            createStockAndUser();
            runAsUser(tryingAround(1)).succeeds();
            run(JavaTask.of(
                            project,
                            (database, binder) ->
                                    StateStoreContract.commit(database, binder, store -> store.prepareToWrite())))
                    .succeeds();
            runAsUser(tryingAround(2)).succeeds();
            sql("grant select, insert on tributary_state to " + grantee());
            runAsUser("<sequence transaction='db'>" + tryingAround(3) + tryingAround(4) + "</sequence>")
                    .succeeds();
            assertThat(stored("stock", "id int32")).isEqualTo("1\n2\n3\n4\n");
        }

        private String tryingAround(int id) {
            return JavaTask.of(project, (database, binder) -> {
                try (Transaction transaction = new Transaction(binder.transaction())) {
                    assertThat(database.state(transaction).mayWrite()).isFalse();
                    FlowConnection flow = FlowConnection.join(database, transaction);
                    Sql.execute(flow.lease().connection(), "insert into stock values (" + id + ", 0)");
                    assertThat(database.state(transaction).mayWrite()).isFalse();
                    transaction.commit();
                }
            });
        }

        static String server(String variable) {
            assumeTrue(System.getenv(variable) != null);
            return System.getenv(variable);
        }
    }

    @Nested
    @Tag("slow")
    class OnH2 extends Rights {
        @Override
        String emptyDatabase() {
            return "jdbc:h2:./db";
        }

        @Override
        String createUser() {
            return "create user " + own + " password '" + PASSWORD + "'";
        }
    }

    @Nested
    @Tag("slow")
    class OnPostgres extends Rights {
        @Override
        String emptyDatabase() throws SQLException {
            String server = server("ETL_TEST_POSTGRESQL");
            ServerContract.execute(server, "create schema " + own);
            return server + "&currentSchema=" + own;
        }

        @Override
        String createUser() {
            return "create user %1$s password '%2$s'; grant usage on schema %1$s to %1$s".formatted(own, PASSWORD);
        }
    }

    @Nested
    @Tag("slow")
    class OnMariaDb extends Rights {
        @Override
        String emptyDatabase() throws SQLException {
            String server = server("ETL_TEST_MARIADB");
            ServerContract.execute(server, "create database " + own);
            return server.replaceFirst("/\\w+\\?", "/" + own + "?");
        }

        @Override
        String grantee() {
            return own + "@'127.0.0.1'";
        }

        @Override
        String createUser() {
            return "create user " + grantee() + " identified by '" + PASSWORD + "'";
        }
    }
}
