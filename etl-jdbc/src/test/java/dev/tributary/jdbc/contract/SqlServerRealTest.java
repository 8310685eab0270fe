package dev.tributary.jdbc.contract;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The contract on a real server, whose JDBC URL is in ETL_TEST_SQLSERVER. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_SQLSERVER", matches = ".+")
class SqlServerRealTest extends SqlServerContract {
    @Override
    String server() {
        return System.getenv("ETL_TEST_SQLSERVER");
    }

    @AfterEach
    void dropDatabases() throws SQLException {
        for (String name : databases) {
            ServerContract.execute(
                    server(),
                    "alter database " + name + " set single_user with rollback immediate; drop database " + name);
        }
    }
}
