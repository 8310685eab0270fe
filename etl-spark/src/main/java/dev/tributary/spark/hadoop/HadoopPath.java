package dev.tributary.spark.hadoop;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A path in a {@link HadoopVolume}. A local path, which is never opened, does the arithmetic on its names. */
final class HadoopPath implements Path {
    private final HadoopVolume volume;
    private final Path names;

    HadoopPath(HadoopVolume volume, Path names) {
        this.volume = volume;
        this.names = names;
    }

    static HadoopPath of(Path path) {
        if (path instanceof HadoopPath own) {
            return own;
        }
        throw HadoopFiles.unsupported();
    }

    org.apache.hadoop.fs.FileSystem files() throws IOException {
        return volume.files();
    }

    org.apache.hadoop.fs.Path inHadoop() {
        return new org.apache.hadoop.fs.Path(volume.root.getScheme(), volume.root.getAuthority(), text());
    }

    private String text() {
        return names.toString().replace(File.separatorChar, '/');
    }

    private Path with(Path other) {
        return new HadoopPath(volume, other);
    }

    @Override
    public FileSystem getFileSystem() {
        return volume;
    }

    @Override
    public boolean isAbsolute() {
        return names.getRoot() != null;
    }

    @Override
    public @Nullable Path getRoot() {
        return isAbsolute() ? with(requireNonNull(names.getRoot())) : null;
    }

    @Override
    public @Nullable Path getFileName() {
        return names.getFileName() == null ? null : with(names.getFileName());
    }

    @Override
    public @Nullable Path getParent() {
        return names.getParent() == null ? null : with(names.getParent());
    }

    @Override
    public int getNameCount() {
        return names.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return with(names.getName(index));
    }

    @Override
    public Path subpath(int from, int to) {
        return with(names.subpath(from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return isBeside(other) && names.startsWith(of(other).names);
    }

    @Override
    public boolean endsWith(Path other) {
        return isBeside(other) && names.endsWith(of(other).names);
    }

    private boolean isBeside(@Nullable Object other) {
        return other instanceof HadoopPath path && volume.root.equals(path.volume.root);
    }

    @Override
    public Path normalize() {
        return with(names.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return with(names.resolve(of(other).names));
    }

    @Override
    public Path relativize(Path other) {
        return with(names.relativize(of(other).names));
    }

    @Override
    public URI toUri() {
        return inHadoop().toUri();
    }

    @Override
    public Path toAbsolutePath() {
        return volume.getPath("/").resolve(this);
    }

    /** Hadoop has no links, so no server is asked. */
    @Override
    public Path toRealPath(LinkOption... options) {
        return toAbsolutePath().normalize();
    }

    @Override
    public File toFile() {
        throw HadoopFiles.unsupported();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw HadoopFiles.unsupported();
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HadoopPath path && isBeside(path) && names.equals(path.names);
    }

    @Override
    public int hashCode() {
        return Objects.hash(volume.root, names);
    }

    @Override
    public String toString() {
        return isAbsolute() ? volume.root + text().substring(1) : text();
    }
}
