package dev.tributary.jdbc.pool;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.FileState;
import dev.tributary.runtime.commit.OpenFiles;
import dev.tributary.runtime.commit.ScratchFile;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.Staging;
import dev.tributary.runtime.commit.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a database's file, for a driver that a kill or a full disk could stop halfway through a commit. The driver
 * has only the copy, and after each commit the file is replaced in one step.
 */
final class WorkingCopy {
    /** The copy is given this time whenever it equals the file, so that any write to it shows. */
    private static final FileTime UNTOUCHED = FileTime.fromMillis(1_000_000_000_000L);

    private final Path file;
    private final Session session;
    private @Nullable ScratchFile copy;
    /** The file as it was copied or last replaced; null once the copy cannot be trusted. */
    private @Nullable FileState basis;

    WorkingCopy(Path file, Session session) {
        this.file = file;
        this.session = session;
    }

    Path path() {
        return Objects.requireNonNull(copy).path();
    }

    /** Whether either has changed without the other. Ask only while nobody uses it. */
    synchronized boolean isStale() {
        return !FileState.of(file).equals(basis) || isChanged();
    }

    /** Call it with no connection open. */
    synchronized void refresh() {
        close();
        Path folder = session.limits().tempDirectory();
        try {
            copy = new ScratchFile(folder, Staging.of(session));
            FileState before = FileState.of(file);
            if (Files.exists(file)) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    before.requireSteady(file, file.toString(), Files.copy(bytes, path()));
                }
                Files.setLastModifiedTime(path(), UNTOUCHED);
            }
            basis = before;
        } catch (IOException failure) {
            throw RunFailure.cannot("copy " + file + " to " + folder, failure);
        }
    }

    /** Finds out, before anything commits, whether the file could be replaced. */
    void requireFree() {
        try {
            OpenFiles.requireFree(file);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + file, failure);
        }
    }

    synchronized void commit(Connection connection) throws SQLException {
        FileState trusted = basis;
        basis = null;
        if (!connection.getAutoCommit()) {
            connection.commit();
        }
        basis = isChanged() ? publish(trusted) : trusted;
    }

    private FileState publish(@Nullable FileState expected) {
        try (Transaction transaction = new Transaction(null, Staging.of(session));
                InputStream bytes = Files.newInputStream(path())) {
            StagedFile staged = transaction.enlist(
                    file, StagedFile.class, () -> transaction.stage(file, file.toString(), StagedFile.Mode.REVISE));
            if (!FileState.of(file).equals(expected)) {
                throw new IOException(
                        expected == null
                                ? "another commit to it has just failed. Run again"
                                : "something else changed it during the transaction, and that would be lost. Run again");
            }
            IOUtils.copy(bytes, staged.asStream(), 1 << 18);
            Files.setLastModifiedTime(path(), UNTOUCHED);
            staged.prepare();
            staged.commit();
            return FileState.of(file);
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + file, failure);
        }
    }

    private boolean isChanged() {
        return Files.exists(path()) && !FileState.of(path()).modified().equals(UNTOUCHED);
    }

    synchronized void close() {
        basis = null;
        if (copy != null) {
            copy.close();
            copy = null;
        }
    }
}
