package dev.tributary.disk;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A staged file is private while it is written, and then gets the permissions that the user would expect. */
final class Permissions {
    private static final Set<PosixFilePermission> PRIVATE =
            Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);

    private Permissions() {}

    static void makePrivate(Path file) throws IOException {
        Files.setPosixFilePermissions(file, PRIVATE);
    }

    static FileAttribute<?>[] privateTo(Path file) {
        return only(PRIVATE, file);
    }

    static FileAttribute<?>[] privateFolder(Path folder) {
        return only(PosixFilePermissions.fromString("rwx------"), folder);
    }

    private static FileAttribute<?>[] only(Set<PosixFilePermission> allowed, Path file) {
        return isPosix(file)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(allowed)}
                : new FileAttribute<?>[0];
    }

    /** Gives {@code staged} the owner and permissions of the file that it replaces, or those of the model or any new file. */
    static void settle(Path staged, Path target, @Nullable Path model) throws IOException {
        if (OpenFiles.isWindows(staged) && Files.exists(target)) {
            WindowsPermissions.copy(target, staged);
        }
        PosixFileAttributeView view = Files.getFileAttributeView(staged, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        if (!Files.exists(target)) {
            view.setPermissions(model == null ? ofNewFile(target) : Files.getPosixFilePermissions(model));
            return;
        }
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException notAllowed) {
            // Only root may give a file away, so it stays the user's own, as it does when an editor saves it.
        }
        view.setPermissions(old.permissions());
    }

    /** Java cannot ask for the umask, so an empty file shows it. */
    private static Set<PosixFilePermission> ofNewFile(Path target) throws IOException {
        while (true) {
            Path probe = Files.createFile(TemporarySibling.nameFor(target));
            try {
                return Files.getPosixFilePermissions(probe);
            } catch (NoSuchFileException swept) {
                // Another run took it for a leftover.
            } finally {
                Files.deleteIfExists(probe);
            }
        }
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
