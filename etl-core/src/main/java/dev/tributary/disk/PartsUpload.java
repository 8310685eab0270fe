package dev.tributary.disk;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.Storage;
import dev.tributary.storage.StoredFile;
import dev.tributary.storage.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of parts on its way into any storage that renames. They are written, here or by other machines, into a hidden
 * folder beside the target. It needs no locks.
 *
 * <p>No system replaces a folder in one step. The old one is moved away first, and put back if the new one cannot follow.
 */
public sealed class PartsUpload implements Upload {
    private static final String SUFFIX = ".parts";
    private static final String OLD = "old";
    private static final String NEW = "new";
    private static final String OWN_PART = "own";

    private final Storage storage;
    private final StoredFile target;
    private final String extension;
    private final StoredFile folder;
    private final List<String> kept = new ArrayList<>();
    private @Nullable Upload own;
    private boolean holdsTheOnlyCopy;
    private boolean isRetained;

    /** {@code extension} ends the name of each part. */
    public static PartsUpload of(StoredFile path, String run, String extension) {
        return path.storage() instanceof LocalStorage disk
                ? new OnDisk(disk, path, run, extension)
                : new PartsUpload(path, run, extension);
    }

    private PartsUpload(StoredFile path, String run, String extension) {
        storage = path.storage();
        target = path.real();
        this.extension = extension;
        folder = stagingFolder(path, run);
    }

    /** Where a run writes the parts for a path. It is there only while that run's data flow is. */
    public static StoredFile stagingFolder(StoredFile path, String run) {
        StoredFile real = path.real();
        return real.parent().child("." + real.name() + "." + run + SUFFIX);
    }

    public static List<String> namesOf(int parts, String extension) {
        String number = "part-%0" + Math.max(5, String.valueOf(parts).length()) + "d";
        return IntStream.range(0, parts)
                .mapToObj(part -> String.format(Locale.ROOT, number, part) + extension)
                .toList();
    }

    /** Call this first, once the target's parent exists. */
    public Upload begin() throws IOException {
        // A run that was killed between its two renames left the old parts in its own folder.
        for (StoredFile other : exists(target) ? List.<StoredFile>of() : foldersOfOtherRuns()) {
            if (exists(other.child(OLD)) && exists(other.child(NEW)) && !exists(target)) {
                putInPlace(other.child(OLD), target);
            }
        }
        oldParts();
        if (exists(folder)) {
            // A resumed run has the name of the one that was killed.
            Leftovers.delete(folder);
        }
        createHidden(folder, target);
        return this;
    }

    /** Makes a file in the {@link #stagingFolder} the next part. */
    public void keep(String name) {
        kept.add(name);
    }

    public boolean isEmpty() {
        return kept.isEmpty();
    }

    /** Writes a part on this machine. */
    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        if (own == null) {
            own = storage.stage(folder.child(OWN_PART).path());
            keep(OWN_PART);
        }
        own.write(bytes, from, count);
    }

    @Override
    public String pause() throws IOException {
        throw new IOException("a folder of parts cannot wait for a sequence's transaction");
    }

    /** Only a whole series is ours to replace. A file such as part-20240131.csv is the user's. */
    private Set<String> oldParts() throws IOException {
        FileStatus status = storage.status(target.path());
        if (status.exists() && !status.isFolder()) {
            throw new IOException("it is a file. Give the path of a folder");
        }
        Map<String, FileStatus> entries = status.exists() ? storage.list(target.path(), any -> true, false) : Map.of();
        Set<String> series = new HashSet<>(namesOf(entries.size(), extension));
        for (Map.Entry<String, FileStatus> entry : entries.entrySet()) {
            if (!series.contains(entry.getKey()) || entry.getValue().isFolder()) {
                throw new IOException("it holds " + entry.getKey()
                        + ", which is no part and would be lost. Move that, or choose another folder");
            }
        }
        return series;
    }

    private List<StoredFile> foldersOfOtherRuns() throws IOException {
        Pattern ofAnyRun = Pattern.compile(Pattern.quote("." + target.name() + ".") + "[^.]+" + Pattern.quote(SUFFIX));
        return storage.list(target.parent().path(), ofAnyRun.asMatchPredicate(), true).keySet().stream()
                .filter(name -> !name.equals(folder.name()))
                .map(target.parent()::child)
                .toList();
    }

    @Override
    public void prepare() throws IOException {
        if (own != null) {
            own.prepare();
            own.commit();
        }
        for (String part : oldParts()) {
            storage.requireFree(target.child(part).path());
        }
        StoredFile ready = folder.child(NEW);
        storage.createFolder(ready.path());
        StoredFile oldPart = target.child(namesOf(1, extension).get(0));
        List<String> names = namesOf(kept.size(), extension);
        for (int part = 0; part < kept.size(); part++) {
            putInPlace(folder.child(kept.get(part)), ready.child(names.get(part)));
            keepPermissions(oldPart, ready.child(names.get(part)));
        }
        force(ready);
        keepPermissions(target, ready);
    }

    @Override
    public String waitingPath(boolean onceRetained) {
        return onceRetained
                ? folder.path().replaceFirst(SUFFIX + "$", ".ready")
                : folder.child(NEW).path();
    }

    @Override
    public void retain() throws IOException {
        putInPlace(folder.child(NEW), folder.at(waitingPath(true)));
        isRetained = true;
        force(target.parent());
    }

    @Override
    public void commit() throws IOException {
        StoredFile old = folder.child(OLD);
        if (exists(target)) {
            putInPlace(target, old);
            holdsTheOnlyCopy = true;
        }
        try {
            putInPlace(folder.at(waitingPath(isRetained)), target);
            holdsTheOnlyCopy = false;
        } catch (IOException failure) {
            putBack(old);
            throw failure;
        }
        force(target.parent());
        try {
            // Takes what killed runs left. A live one loses its folder in one step, and so cannot commit a part of it.
            for (StoredFile other : foldersOfOtherRuns()) {
                storage.move(other.path(), folder.child(other.name()).path());
            }
        } catch (IOException anothers) {
            // The commit stands, and the next one tries again.
        }
    }

    private void putBack(StoredFile old) {
        try {
            if (holdsTheOnlyCopy) {
                putInPlace(old, target);
                holdsTheOnlyCopy = false;
            }
        } catch (IOException stuck) {
            throw RunFailure.cannot("replace " + target + ", whose old parts are in " + old.path(), stuck);
        }
    }

    @Override
    public void close() {
        if (own != null) {
            own.close();
        }
        try {
            if (!holdsTheOnlyCopy) {
                // Moved first, so that a task which has not yet heard of the end cannot add a file.
                StoredFile ended = folder.at(folder.path().replaceFirst(SUFFIX + "$", "-ended$0"));
                storage.move(folder.path(), ended.path());
                Leftovers.delete(ended);
            }
        } catch (IOException inUse) {
            // The next commit sweeps it up.
        }
    }

    private boolean exists(StoredFile file) throws IOException {
        return storage.status(file.path()).exists();
    }

    void createHidden(StoredFile hidden, StoredFile old) throws IOException {
        storage.createFolder(hidden.path());
    }

    void putInPlace(StoredFile from, StoredFile to) throws IOException {
        storage.move(from.path(), to.path());
    }

    void keepPermissions(StoredFile old, StoredFile staged) throws IOException {}

    void force(StoredFile changed) {}

    /** Here files have permissions, a virus scanner may hold one, and a change is not safe until it is forced. */
    private static final class OnDisk extends PartsUpload {
        private final LocalStorage disk;

        OnDisk(LocalStorage disk, StoredFile path, String run, String extension) {
            super(path, run, extension);
            this.disk = disk;
        }

        private Path pathOf(StoredFile file) {
            return disk.pathOf(file.path());
        }

        @Override
        void createHidden(StoredFile hidden, StoredFile old) throws IOException {
            Files.createDirectory(pathOf(hidden), Permissions.privateFolder(pathOf(hidden)));
            WindowsPermissions.restrict(pathOf(hidden), pathOf(old));
        }

        @Override
        void putInPlace(StoredFile from, StoredFile to) throws IOException {
            OpenFiles.putInPlace(pathOf(from), pathOf(to));
        }

        @Override
        void keepPermissions(StoredFile old, StoredFile staged) throws IOException {
            if (old.status().exists()) {
                Permissions.settle(pathOf(staged), pathOf(old), null);
            }
        }

        @Override
        void force(StoredFile changed) {
            LocalStorage.force(pathOf(changed));
        }
    }
}
