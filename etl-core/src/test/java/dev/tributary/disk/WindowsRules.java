package dev.tributary.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Windows refuses and Jimfs allows, which is all that concerns open or read-only files, and the inheriting of
 * ACLs. It is stricter in one point: Java's own handles let a local file be renamed, but here none may be open. Locks
 * always succeed, and ACLs bar nobody.
 */
final class WindowsRules {
    private final Map<FileChannel, Path> handles = new HashMap<>();
    /** The files that another program has open, and how many more times each will be in the way. */
    private final Map<Path, Integer> held = new HashMap<>();

    private final Set<Path> unshared = new HashSet<>();
    private boolean scans;

    /** As Excel does: others may only read it. */
    synchronized void holdOpen(Path file) {
        held.put(WindowsDisk.bare(file), Integer.MAX_VALUE);
    }

    /** As a program does that is still writing it: others may not even read it. */
    synchronized void keepToItself(Path file) {
        unshared.add(WindowsDisk.bare(file));
    }

    /** From now on, each file that is written or renamed is in the way twice before it is let go. */
    synchronized void startVirusScanner() {
        scans = true;
    }

    synchronized List<Path> openFiles() {
        handles.keySet().removeIf(channel -> !channel.isOpen());
        return List.copyOf(handles.values());
    }

    synchronized FileChannel open(Path file, Set<? extends OpenOption> options) throws IOException {
        boolean writes = options.contains(StandardOpenOption.WRITE);
        boolean sharesNothing =
                options.stream().anyMatch(option -> option.toString().startsWith("NOSHARE"));
        if (Files.isDirectory(file) || (writes && isReadOnly(file))) {
            throw new AccessDeniedException(file.toString());
        }
        if (unshared.contains(file) || (sharesNothing ? isOpen(file) : writes && held.getOrDefault(file, 0) > 2)) {
            throw sharingViolation(file);
        }
        boolean isNew = !Files.exists(file);
        FileChannel channel = FileChannel.open(file, options);
        handles.put(channel, file);
        if (isNew) {
            inherit(file);
        }
        if (scans && writes && !sharesNothing) {
            held.put(file, 2);
        }
        return channel;
    }

    synchronized void move(Path from, Path to, CopyOption... options) throws IOException {
        if (!from.getRoot().equals(to.getRoot())) {
            throw new AtomicMoveNotSupportedException(from.toString(), to.toString(), "another drive");
        }
        if (isOpen(from)) {
            throw Files.isDirectory(from) ? new AccessDeniedException(from.toString()) : sharingViolation(from);
        }
        if (Files.isDirectory(to) || isOpen(to) || isReadOnly(to)) {
            throw new AccessDeniedException(from.toString(), to.toString(), null);
        }
        Files.move(from, to, options);
        if (scans && Files.isRegularFile(to)) {
            held.put(to, 2);
        }
    }

    synchronized void delete(Path file) throws IOException {
        if (isReadOnly(file)) {
            throw new AccessDeniedException(file.toString());
        }
        if (isHeld(file)) {
            throw sharingViolation(file);
        }
        Files.delete(file);
    }

    void inherit(Path made) throws IOException {
        boolean isFolder = Files.isDirectory(made);
        viewOf(made)
                .setAcl(viewOf(made.getParent()).getAcl().stream()
                        .filter(entry -> entry.flags().contains(AclEntryFlag.FILE_INHERIT))
                        .map(entry -> isFolder
                                ? entry
                                : AclEntry.newBuilder(entry).setFlags(Set.of()).build())
                        .toList());
    }

    static AclFileAttributeView viewOf(Path file) {
        return Files.getFileAttributeView(file, AclFileAttributeView.class);
    }

    /** Or, of a folder, any file in it. */
    private boolean isOpen(Path path) {
        return isHeld(path) || openFiles().stream().anyMatch(file -> file.startsWith(path));
    }

    private boolean isHeld(Path path) {
        held.values().removeIf(times -> times == 0);
        boolean isHeld = held.keySet().stream().anyMatch(file -> file.startsWith(path));
        held.replaceAll((file, times) -> file.startsWith(path) ? times - 1 : times);
        return isHeld;
    }

    private static boolean isReadOnly(Path file) throws IOException {
        return Files.isRegularFile(file)
                && Files.getAttribute(file, "dos:readonly").equals(true);
    }

    private static FileSystemException sharingViolation(Path file) {
        return new FileSystemException(
                file.toString(),
                null,
                "The process cannot access the file because it is being used by another process");
    }
}
