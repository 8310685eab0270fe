package dev.tributary.jdbc.pool;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.TaskThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens connections to one database. */
public record Connector(Address address, JdbcDialect dialect, Environment environment) {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(200);

    /** This does not start it. */
    public Supplier<Driver> requireDriver() {
        ClassLoader own = Connector.class.getClassLoader();
        return new DriverFinder(address, dialect, environment.libraries(), own, environment.classLoader()).require();
    }

    /** {@code copy} stands in for the database's file. */
    Connection open(@Nullable WorkingCopy copy) throws SQLException {
        Path file = address.file();
        String url = address.url();
        try {
            if (file != null && copy != null) {
                url = url.replace(file.toString(), copy.path().toString());
            } else if (file != null && !Files.exists(file)) {
                Files.createDirectories(file.getParent());
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("create the folder of " + file, failure);
        }
        Connection connection = connectOnceFree(requireDriver().get(), url);
        try {
            dialect.prepare(connection);
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException failure) {
            Sql.endQuietly(connection);
            throw failure;
        }
    }

    /** An embedded database may be one process's at a time, so runs take turns. */
    private Connection connectOnceFree(Driver driver, String url) throws SQLException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (boolean isFirst = true; System.nanoTime() - deadline < 0; isFirst = false) {
            try {
                return Optional.ofNullable(dialect.connect(driver, url, properties()))
                        .orElseThrow(() -> new SQLException("the driver does not understand the url"));
            } catch (SQLException failure) {
                if (dialect.errors().kindOf(failure) != ErrorKind.FILE_IN_USE) {
                    throw failure;
                }
            }
            if (isFirst) {
                environment
                        .session()
                        .log()
                        .info("  waiting for " + address + ", whose file another run or program holds");
            }
            TaskThread.pause(PAUSE);
        }
        String reason = "another run or program has held its file for over a minute. Close that, or add retries.";
        throw new RunFailure(RunFailure.Kind.CONNECTION, null, "cannot open " + address + ": " + reason);
    }

    public Properties properties() {
        Properties properties = dialect.defaultsFor(address.url());
        Optional.ofNullable(address.credentials().user()).ifPresent(user -> properties.put("user", user));
        Optional.ofNullable(address.credentials().password()).ifPresent(secret -> properties.put("password", secret));
        return properties;
    }
}
