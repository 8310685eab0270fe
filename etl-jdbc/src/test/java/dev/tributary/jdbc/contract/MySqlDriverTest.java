package dev.tributary.jdbc.contract;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** MariaDB's tests, through MySQL's own driver. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_MARIADB", matches = ".+")
class MySqlDriverTest extends MariaDbTest {
    /** The driver takes braces for a JDBC escape, even in a quoted name. */
    @Override
    List<String> awkwardNames() {
        return super.awkwardNames().stream()
                .filter(name -> !name.contains("{fn"))
                .toList();
    }

    @Override
    String emptyDatabase() throws SQLException {
        return super.emptyDatabase().replace("jdbc:mariadb:", "jdbc:mysql:").replace("=disable&", "=DISABLED&");
    }
}
