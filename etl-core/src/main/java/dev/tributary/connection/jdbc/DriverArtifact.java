package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Mistake;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * Where a database's driver comes from.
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
                .orElseThrow(() -> new Mistake("there is no driver for " + address
                        + ". In Maven, add this to the plugin's <dependencies>: <dependency><groupId>" + groupId
                        + "</groupId><artifactId>" + artifactId + "</artifactId><version>" + version
                        + "</version></dependency>. On the command line, pass its jars with --classpath."));
    }

    private static boolean accepts(Driver driver, Address address) {
        try {
            return driver.acceptsURL(address.location().url());
        } catch (SQLException notItsOwn) {
            return false;
        }
    }
}
