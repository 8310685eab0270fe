package dev.tributary.runtime.commit;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Files that are written, perhaps by other machines, into a hidden folder beside their target. Those that are kept become
 * a folder of parts, or the only one becomes the target. It needs no locks, so it works on any file system that renames.
 *
 * <p>No system replaces a folder in one step. The old one is moved away first, and put back if the new one cannot follow.
 */
public final class StagedParts implements Resource {
    private static final String SUFFIX = ".parts";
    private static final String OLD = "old";
    private static final String NEW = "new";

    private final Path target;
    private final String shown;
    private final @Nullable String extension;
    private final Path folder;
    private final ParentFolders parents;
    private final List<String> kept = new ArrayList<>();
    private boolean holdsTheOnlyCopy;

    /** {@code extension} ends the name of each part; without one the target is a file. */
    public StagedParts(Path path, String shown, String run, @Nullable String extension) {
        target = StagedFile.identity(path);
        this.shown = shown;
        this.extension = extension;
        folder = stagingFolder(path, run);
        parents = new ParentFolders(target);
        try {
            putBackOldParts();
            requireReplaceable();
            parents.createMissing();
            Files.createDirectory(folder, Permissions.privateFolder(folder));
            WindowsPermissions.restrict(folder, target);
        } catch (IOException failure) {
            parents.removeUncommitted();
            throw RunFailure.cannot("write " + shown, failure);
        }
    }

    /** Where a run writes the files for a path. It is there only while that run's data flow is. */
    public static Path stagingFolder(Path path, String run) {
        Path real = StagedFile.identity(path);
        return real.resolveSibling("." + real.getFileName() + "." + run + SUFFIX);
    }

    /** Other file systems have a file safe once it is closed. */
    public static void force(Path file) throws IOException {
        if (Disk.holds(file)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
        }
    }

    public Path folder() {
        return folder;
    }

    /** Makes a file in {@link #folder} the next part. */
    public void keep(String name) {
        kept.add(name);
    }

    public boolean isEmpty() {
        return kept.isEmpty();
    }

    private void requireReplaceable() throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        if (Files.isDirectory(target) != (extension != null)) {
            throw new IOException(
                    extension == null
                            ? "it is a folder. Give the path of a file"
                            : "it is a file. Give the path of a folder");
        }
        // Only a whole series is ours. A file such as part-20240131.csv is the user's.
        List<Path> entries = extension == null ? List.of() : Disk.entriesOf(target);
        Set<String> series = new HashSet<>(namesOf(entries.size(), extension));
        for (Path entry : entries) {
            if (!series.contains(entry.getFileName().toString()) || Files.isDirectory(entry)) {
                throw new IOException("it holds " + entry.getFileName()
                        + ", which is no part and would be lost. Move that, or choose another folder");
            }
        }
    }

    public static List<String> namesOf(int parts, @Nullable String extension) {
        String number = "part-%0" + Math.max(5, String.valueOf(parts).length()) + "d";
        return IntStream.range(0, parts)
                .mapToObj(part -> String.format(Locale.ROOT, number, part) + extension)
                .toList();
    }

    /** A run that was killed between its two renames left them in its own folder. */
    private void putBackOldParts() throws IOException {
        if (extension != null && !Files.exists(target) && Files.isDirectory(requireNonNull(folder.getParent()))) {
            for (Path other : foldersOfOtherRuns()) {
                if (Files.exists(other.resolve(OLD)) && Files.exists(other.resolve(NEW)) && !Files.exists(target)) {
                    OpenFiles.putInPlace(other.resolve(OLD), target);
                }
            }
        }
    }

    private List<Path> foldersOfOtherRuns() throws IOException {
        Pattern ofAnyRun =
                Pattern.compile(Pattern.quote("." + target.getFileName() + ".") + "[^.]+" + Pattern.quote(SUFFIX));
        return Disk.entriesOf(requireNonNull(folder.getParent())).stream()
                .filter(other -> !other.equals(folder)
                        && ofAnyRun.matcher(other.getFileName().toString()).matches())
                .toList();
    }

    @Override
    public Turn turn() {
        return Turn.FILE;
    }

    @Override
    public String describe() {
        return shown;
    }

    @Override
    public void prepare() {
        try {
            requireReplaceable();
            if (extension == null) {
                OpenFiles.putInPlace(folder.resolve(kept.get(0)), ready());
            } else {
                gatherParts();
            }
            if (Files.exists(target)) {
                for (Path file : extension == null ? List.of(target) : Disk.entriesOf(target)) {
                    OpenFiles.requireFree(file);
                }
                Permissions.settle(ready(), target, null);
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("write " + shown, failure);
        }
    }

    private void gatherParts() throws IOException {
        Files.createDirectory(ready());
        Path oldPart = target.resolve(namesOf(1, extension).get(0));
        List<String> names = namesOf(kept.size(), extension);
        for (int part = 0; part < kept.size(); part++) {
            Path named = ready().resolve(names.get(part));
            OpenFiles.putInPlace(folder.resolve(kept.get(part)), named);
            if (Files.exists(oldPart)) {
                Permissions.settle(named, oldPart, null);
            }
        }
        Disk.forceFolder(ready());
    }

    private Path ready() {
        return folder.resolve(NEW);
    }

    @Override
    public void commit() {
        Path old = folder.resolve(OLD);
        try {
            if (extension != null && Files.exists(target)) {
                OpenFiles.putInPlace(target, old);
                holdsTheOnlyCopy = true;
            }
            try {
                OpenFiles.putInPlace(ready(), target);
            } catch (IOException failure) {
                if (holdsTheOnlyCopy) {
                    OpenFiles.putInPlace(old, target);
                    holdsTheOnlyCopy = false;
                }
                throw failure;
            }
            holdsTheOnlyCopy = false;
        } catch (IOException failure) {
            throw RunFailure.cannot(
                    "replace " + shown + (holdsTheOnlyCopy ? ", whose old parts are in " + old : ""), failure);
        }
        parents.commit();
        sweep();
    }

    /** Takes what killed runs left. A live one loses its folder in one step, and so fails rather than commits a part of it. */
    private void sweep() {
        try {
            for (Path other : foldersOfOtherRuns()) {
                Files.move(other, folder.resolve(other.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException anothers) {
            // The commit stands, and the next one tries again.
        }
    }

    @Override
    public void close() {
        try {
            if (!holdsTheOnlyCopy) {
                // Moved first, so that a task which has not yet heard of the end cannot add a file.
                String name = folder.getFileName().toString();
                Path ended =
                        folder.resolveSibling(name.substring(0, name.length() - SUFFIX.length()) + "-ended" + SUFFIX);
                OpenFiles.rename(folder, ended);
                Disk.deleteAll(ended);
            }
        } catch (IOException inUse) {
            // The next commit sweeps it up.
        }
        parents.removeUncommitted();
    }
}
