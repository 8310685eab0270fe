package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * Where a database's driver, or a library that it needs, comes from.
 *
 * @param className the driver's class, or "" for whichever one accepts the URL
 */
record DriverArtifact(String className, String groupId, String artifactId, String version) {
    static final DriverArtifact ANY = new DriverArtifact("", "...", "...", "...");

    /** A known driver is found by its name, so that no other is started. */
    Supplier<Driver> find(Address address, ClassLoader classLoader) {
        return ServiceLoader.load(Driver.class, classLoader).stream()
                .filter(found -> className.isEmpty()
                        ? accepts(found.get(), address)
                        : found.type().getName().equals(className))
                .findFirst()
                .orElseThrow(() -> new Mistake("there is no driver for " + address + "." + spellingOf(address)
                        + howToAdd() + " On the command line, pass its jars with --classpath."));
    }

    /** A sentence, after a space. */
    String howToAdd() {
        return " In Maven, add this to the plugin's <dependencies>: <dependency><groupId>" + groupId
                + "</groupId><artifactId>" + artifactId + "</artifactId><version>" + version
                + "</version></dependency>.";
    }

    private static boolean accepts(Driver driver, Address address) {
        try {
            return driver.acceptsURL(address.location().url());
        } catch (SQLException notItsOwn) {
            return false;
        }
    }

    private String spellingOf(Address address) {
        String[] parts = address.location().url().toLowerCase(Locale.ROOT).split(":", 3);
        Optional<String> meant = switch (parts[Math.min(1, parts.length - 1)]) {
            case "postgres", "pg", "pgsql", "psql" -> Optional.of("postgresql");
            case "mssql" -> Optional.of("sqlserver");
            case "access" -> Optional.of("ucanaccess");
            default ->
                Wording.nearest(
                        parts[Math.min(1, parts.length - 1)],
                        List.of(
                                "postgresql",
                                "mariadb",
                                "mysql",
                                "sqlite",
                                "sqlserver",
                                "ucanaccess",
                                "duckdb",
                                "derby",
                                "oracle",
                                "snowflake"));
        };
        return equals(ANY)
                ? meant.map(name -> " Did you mean jdbc:" + name + ":?").orElse("")
                : "";
    }
}
