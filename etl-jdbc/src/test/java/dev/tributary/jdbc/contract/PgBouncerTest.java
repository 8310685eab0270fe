package dev.tributary.jdbc.contract;

import java.sql.SQLException;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** In transaction mode, where the server's sessions outlive ours and serve one test after another. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_PGBOUNCER", matches = ".+")
class PgBouncerTest extends PostgresContract {
    @Override
    String emptyDatabase() throws SQLException {
        String pooler = System.getenv("ETL_TEST_PGBOUNCER");
        execute(pooler, "drop schema public cascade; create schema public");
        return pooler;
    }
}
