package dev.tributary.jdbc.pool;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a database's file, for a driver that a kill or a full disk could stop halfway through a commit. The driver
 * has only the copy, and after each commit the file is replaced in one step.
 */
final class WorkingCopy {
    /** The copy is given this time whenever it equals the file, so that any write to it shows. */
    private static final FileTime UNTOUCHED = FileTime.fromMillis(1_000_000_000_000L);

    private final StoredFile file;
    private final Environment environment;
    private BaseFolder.@Nullable Scratch scratch;

    /** The file as it was copied or last replaced; null once the copy cannot be trusted. */
    private @Nullable FileStatus basis;

    WorkingCopy(Path file, Environment environment) {
        this.file = environment.folder().locate(file.toString());
        this.environment = environment;
    }

    Path path() {
        return requireNonNull(scratch).path().resolve("copy");
    }

    /** Whether either has changed without the other. Ask only while nobody uses it. */
    synchronized boolean isStale() {
        return !file.status().equals(basis) || isChanged();
    }

    /** Call it with no connection open. */
    synchronized void refresh() {
        close();
        Path folder = environment.session().limits().tempDirectory();
        try {
            scratch = environment.folder().scratch(folder);
            FileStatus before = file.status();
            if (before.exists()) {
                try (InputStream bytes = file.open()) {
                    file.requireSteady(before, Files.copy(bytes, path()));
                }
                Files.setLastModifiedTime(path(), UNTOUCHED);
            }
            basis = before;
        } catch (IOException failure) {
            throw RunFailure.cannot("copy " + file + " to " + folder, failure);
        }
    }

    void requireFree() {
        try {
            file.storage().requireFree(file.path());
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + file, failure);
        }
    }

    synchronized void commit(Connection connection) throws SQLException {
        FileStatus trusted = basis;
        basis = null;
        if (!connection.getAutoCommit()) {
            connection.commit();
        }
        basis = isChanged() ? publish(trusted) : trusted;
    }

    private FileStatus publish(@Nullable FileStatus expected) {
        try (Transaction transaction = new Transaction();
                InputStream bytes = Files.newInputStream(path())) {
            StagedFile staged = transaction.write(file, StagedFile.Mode.REVISE);
            if (!file.status().equals(expected)) {
                throw new IOException(
                        expected == null
                                ? "another commit to it has just failed. Run again"
                                : "something else changed it during the transaction, and that would be lost. Run again");
            }
            IOUtils.copy(bytes, staged.asStream(), 1 << 18);
            Files.setLastModifiedTime(path(), UNTOUCHED);
            staged.prepare();
            staged.commit();
            return file.status();
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + file, failure);
        }
    }

    private boolean isChanged() {
        return Files.exists(path()) && path().toFile().lastModified() != UNTOUCHED.toMillis();
    }

    synchronized void close() {
        basis = null;
        if (scratch != null) {
            scratch.close();
            scratch = null;
        }
    }
}
