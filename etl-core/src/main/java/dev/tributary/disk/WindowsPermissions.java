package dev.tributary.disk;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import java.util.Set;

/**
 * Carries a file's ACL, owner and attributes over to the one that replaces it. An ACL that Java has set no longer
 * follows its folder's, so one is set only where the old file's differs from what the folder gives.
 */
final class WindowsPermissions {
    private WindowsPermissions() {}

    /** Before anything is written to it. A folder takes the target's ACL, for the files in it to inherit. */
    static void restrict(Path staged, Path target) throws IOException {
        if (OpenFiles.isWindows(staged) && Files.exists(target) && differ(staged, target)) {
            if (Files.isDirectory(staged)) {
                setAcl(staged, viewOf(target).getAcl());
            } else {
                makePrivate(staged);
            }
        }
    }

    static void makePrivate(Path file) throws IOException {
        AclEntry owner = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(Files.getOwner(file))
                .setPermissions(AclEntryPermission.values())
                .setFlags(
                        Files.isDirectory(file)
                                ? Set.of(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                                : Set.of())
                .build();
        setAcl(file, List.of(owner));
    }

    /** The ACL comes last, since it may not allow the rest. */
    static void copy(Path old, Path staged) throws IOException {
        for (String attribute : List.of("dos:hidden", "dos:system")) {
            Files.setAttribute(staged, attribute, Files.getAttribute(old, attribute));
        }
        try {
            Files.setOwner(staged, Files.getOwner(old));
        } catch (IOException notAllowed) {
            // Only an administrator may give a file away, so it stays the user's own.
        }
        if (differ(staged, old)) {
            setAcl(staged, viewOf(old).getAcl());
        }
    }

    /** Java gives an empty list for a file without an ACL, as on FAT, and setting that would bar everyone. */
    private static boolean differ(Path staged, Path old) throws IOException {
        List<AclEntry> wanted = viewOf(old).getAcl();
        return !wanted.isEmpty() && !wanted.equals(viewOf(staged).getAcl());
    }

    private static void setAcl(Path file, List<AclEntry> acl) throws IOException {
        try {
            viewOf(file).setAcl(acl);
        } catch (AccessDeniedException denied) {
            throw new IOException(
                    "its permissions differ from its folder's, and cannot be kept. Let this user change permissions there, or have the file inherit them");
        }
    }

    private static AclFileAttributeView viewOf(Path file) {
        return requireNonNull(Files.getFileAttributeView(file, AclFileAttributeView.class));
    }
}
