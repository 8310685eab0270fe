package dev.tributary.jdbc.pool;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.DriverArtifact;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.plan.Libraries;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * Finds a database's driver, and has a well-known one fetched if it is missing.
 *
 * @param own the loader of this connector, to which libraries are added
 * @param run the run's loader, which may also have the user's dependencies
 */
record DriverFinder(Address address, JdbcDialect dialect, Libraries libraries, ClassLoader own, ClassLoader run) {
    /** This does not start it. */
    Supplier<Driver> require() {
        // A dialect that calls its driver's classes cannot see a copy among the user's dependencies.
        ClassLoader loader = dialect.linksToDriver() ? own : run;
        return findIn(loader)
                .or(() -> fetchInto(loader))
                .orElseThrow(() -> new Mistake("there is no driver for " + address + "." + dialect.howToGetDriver()
                        + " On the command line, pass its jars with --classpath."));
    }

    private Optional<Supplier<Driver>> fetchInto(ClassLoader loader) {
        DriverArtifact known = dialect.driver();
        boolean isFetched =
                dialect.mayFetchDriver() && libraries.fetch(known.groupId(), known.artifactId(), known.version());
        return isFetched ? findIn(loader) : Optional.empty();
    }

    /** A known driver is found by its name, so that no other is started. */
    private Optional<Supplier<Driver>> findIn(ClassLoader loader) {
        String name = dialect.driver().className();
        return ServiceLoader.load(Driver.class, loader).stream()
                .filter(one -> name.isEmpty()
                        ? accepts(one.get())
                        : one.type().getName().equals(name))
                .findFirst()
                .map(found -> found);
    }

    private boolean accepts(Driver driver) {
        try {
            return driver.acceptsURL(address.url());
        } catch (SQLException notItsOwn) {
            return false;
        }
    }
}
