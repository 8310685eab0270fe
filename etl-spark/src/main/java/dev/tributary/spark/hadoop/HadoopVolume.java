package dev.tributary.spark.hadoop;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;

/** The files under one scheme and authority. Nothing is asked of a server until a file is. */
final class HadoopVolume extends FileSystem {
    final URI root;
    private final HadoopFiles provider;
    private final Configuration configuration;

    HadoopVolume(HadoopFiles provider, URI root, Configuration configuration) {
        this.provider = provider;
        this.root = root;
        this.configuration = configuration;
    }

    /** Hadoop keeps it open for the JVM. Its local one would leave a checksum beside each file. */
    org.apache.hadoop.fs.FileSystem files() throws IOException {
        try {
            var files = org.apache.hadoop.fs.FileSystem.get(root, configuration);
            return files instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : files;
        } catch (RuntimeException unusable) {
            // So Hadoop reports an unknown host, or a connector that is not on the class path.
            throw new IOException(unusable.getMessage(), unusable);
        }
    }

    @Override
    public Path getPath(String first, String... more) {
        return new HadoopPath(this, Path.of(first, more));
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public void close() {}

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic", "posix");
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw HadoopFiles.unsupported();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw HadoopFiles.unsupported();
    }

    @Override
    public WatchService newWatchService() {
        throw HadoopFiles.unsupported();
    }
}
