package dev.tributary.engine;

import static java.util.Objects.requireNonNull;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.disk.Claims;
import dev.tributary.outline.Outline;
import dev.tributary.runtime.TaskThread;
import dev.tributary.statestore.StateFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.IOUtils;

/**
 * The right to move the state of some packages, which one run has at a time. All runs take the locks in one order, and
 * before anything else, so none can wait for another that waits for it.
 */
final class Turns implements AutoCloseable {
    private final Job job;
    private final Deque<Closeable> held = new ArrayDeque<>();

    Turns(Job job) {
        this.job = job;
    }

    /** The databases that hold the state of a package or of those that it calls, but for any that only its run will know. */
    static List<DatabaseConnection.Handle> databasesOf(Outline root, Job job) {
        return job.states.databasesWithin(root).stream()
                .filter(database -> !database.identity().contains("${"))
                .toList();
    }

    /** Waits for the runs that are ahead, on this machine and in each database. */
    void take(List<Outline> packages) {
        Set<String> names = new TreeSet<>();
        Map<String, DatabaseConnection.Handle> databases = new TreeMap<>();
        Map<String, Set<String>> namesByDatabase = new HashMap<>();
        for (Outline root : packages) {
            names.addAll(job.states.packagesWithin(root));
            for (DatabaseConnection.Handle database : databasesOf(root, job)) {
                databases.putIfAbsent(database.identity(), database);
                namesByDatabase
                        .computeIfAbsent(database.identity(), absent -> new TreeSet<>())
                        .addAll(job.states.packagesWithin(root));
            }
        }
        try {
            names.forEach(this::takeOnDisk);
        } catch (RunFailure unwritable) {
            // State that is all in databases needs no folder, and any other cannot be written either.
            if (databases.isEmpty() || TaskThread.isCancelled()) {
                throw unwritable;
            }
        }
        String environment = job.states.folder().environment();
        databases.forEach((identity, database) -> {
            String[] own = requireNonNull(namesByDatabase.get(identity)).toArray(String[]::new);
            held.push(database.lock(environment, own)::close);
        });
    }

    private void takeOnDisk(String packageName) {
        StateFolder folder = job.states.folder();
        try {
            Path locks = Files.createDirectories(folder.create().resolve("turns"));
            held.push(Claims.await(
                    locks.resolve(requireNonNull(folder.pathOf(packageName).getFileName())),
                    () -> job.session().log().info("Waiting for another run of " + packageName + " to end.")));
        } catch (IOException failure) {
            throw RunFailure.cannot("take the turn of " + packageName + " in " + folder.shown(), failure);
        }
    }

    @Override
    public void close() {
        held.forEach(IOUtils::closeQuietly);
    }
}
