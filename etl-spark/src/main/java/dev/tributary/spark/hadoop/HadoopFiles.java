package dev.tributary.spark.hadoop;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's file systems behind Java's, as far as finding, reading and staging text files needs. So globs and readers are
 * the same ones for any address.
 */
public final class HadoopFiles extends FileSystemProvider {
    private final Configuration configuration;

    public HadoopFiles(Configuration configuration) {
        this.configuration = configuration;
    }

    /** What follows the authority is a plain path: nothing in it is escaped. */
    public Path locate(String address) {
        int slash = address.indexOf('/', address.indexOf("://") + "://".length());
        try {
            return new HadoopVolume(
                            this, URI.create((slash < 0 ? address : address.substring(0, slash)) + "/"), configuration)
                    .getPath(slash < 0 ? "/" : address.substring(slash));
        } catch (IllegalArgumentException invalid) {
            throw new InvalidPathException(address, "it is not a valid address");
        }
    }

    static RunFailure unsupported() {
        return RunFailure.other(
                "only delimited and fixed-width files can be read and written at an address. Give the path of a file that the driver has.");
    }

    private static FileStatus statusOf(Path path) throws IOException {
        try {
            return HadoopPath.of(path).files().getFileStatus(HadoopPath.of(path).inHadoop());
        } catch (FileNotFoundException absent) {
            throw new NoSuchFileException(path.toString());
        }
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        if (!Set.of(StandardOpenOption.READ).containsAll(options)) {
            throw unsupported();
        }
        long size = statusOf(path).getLen();
        return new HadoopChannel(
                HadoopPath.of(path).files().open(HadoopPath.of(path).inHadoop()), size);
    }

    @Override
    public java.nio.channels.FileChannel newFileChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) {
        throw unsupported();
    }

    /** Only a new file, in a folder that is there. */
    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        if (!List.of(options).equals(List.of(StandardOpenOption.CREATE_NEW))) {
            throw unsupported();
        }
        statusOf(requireNonNull(path.getParent()));
        return HadoopPath.of(path).files().create(HadoopPath.of(path).inHadoop(), false);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        for (FileStatus status :
                HadoopPath.of(folder).files().listStatus(HadoopPath.of(folder).inHadoop())) {
            Path entry = folder.resolve(status.getPath().getName());
            if (filter.accept(entry)) {
                entries.add(entry);
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        HadoopPath own = HadoopPath.of(folder);
        if (own.files().exists(own.inHadoop())) {
            throw new FileAlreadyExistsException(folder.toString());
        }
        // The only attribute that is ever asked for is to be private.
        FsPermission permission = attributes.length == 0 ? FsPermission.getDirDefault() : new FsPermission("700");
        if (!own.files().mkdirs(own.inHadoop(), permission)) {
            throw new IOException("the folder " + folder + " cannot be made");
        }
    }

    @Override
    public void delete(Path path) throws IOException {
        if (!HadoopPath.of(path).files().delete(HadoopPath.of(path).inHadoop(), false)) {
            throw new NoSuchFileException(path.toString());
        }
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        FileUtil.rename(
                HadoopPath.of(source).files(),
                HadoopPath.of(source).inHadoop(),
                HadoopPath.of(target).inHadoop(),
                options.length == 0 ? Options.Rename.NONE : Options.Rename.OVERWRITE);
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        statusOf(path);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (type != BasicFileAttributes.class) {
            throw unsupported();
        }
        return type.cast(new HadoopAttributes(statusOf(path)));
    }

    @Override
    public boolean isSameFile(Path one, Path other) {
        return one.equals(other);
    }

    @Override
    public boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    @Override
    public String getScheme() {
        return "hadoop";
    }

    @Override
    public Path getPath(URI address) {
        return locate(address.toString());
    }

    @Override
    public FileSystem getFileSystem(URI address) {
        return getPath(address).getFileSystem();
    }

    @Override
    public FileSystem newFileSystem(URI address, Map<String, ?> settings) {
        return getFileSystem(address);
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) {
        throw unsupported();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw unsupported();
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw unsupported();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw unsupported();
    }
}
