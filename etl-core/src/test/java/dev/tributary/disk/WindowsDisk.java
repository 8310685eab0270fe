package dev.tributary.disk;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Jimfs with the drives C: and D:, which asks {@link WindowsRules} before each change. */
public final class WindowsDisk extends FileSystem {
    final WindowsRules rules = new WindowsRules();

    private final FileSystem memory = Jimfs.newFileSystem(Configuration.windows().toBuilder()
            .setRoots("C:\\", "D:\\")
            .setAttributeViews("basic", "owner", "dos", "acl")
            .build());
    private final FileSystemProvider provider = new Provider();

    /** The same file in Jimfs, where no rule applies. */
    static Path bare(Path path) {
        return Proxy.isProxyClass(path.getClass()) ? ((Forwarder) Proxy.getInvocationHandler(path)).path : path;
    }

    private Path ruled(Path path) {
        return (Path)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Path.class}, new Forwarder(path));
    }

    private final class Forwarder implements InvocationHandler {
        private final Path path;

        Forwarder(Path path) {
            this.path = path;
        }

        @Override
        public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
            if (method.getName().equals("getFileSystem")) {
                return WindowsDisk.this;
            }
            if (method.getName().equals("iterator")) {
                return InvocationHandler.invokeDefault(self, method);
            }
            try {
                Object result = method.invoke(
                        path,
                        Stream.of(arguments == null ? new Object[0] : arguments)
                                .map(argument -> argument instanceof Path other ? bare(other) : argument)
                                .toArray());
                return result instanceof Path other ? ruled(other) : result;
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }
    }

    private record Listing(List<Path> entries) implements DirectoryStream<Path> {
        @Override
        public Iterator<Path> iterator() {
            return entries.iterator();
        }

        @Override
        public void close() {}
    }

    private final class Provider extends FileSystemProvider {
        @Override
        public String getScheme() {
            return "file";
        }

        @Override
        public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... initial)
                throws IOException {
            return rules.open(bare(path), options);
        }

        @Override
        public SeekableByteChannel newByteChannel(
                Path path, Set<? extends OpenOption> options, FileAttribute<?>... initial) throws IOException {
            return newFileChannel(path, options);
        }

        @Override
        public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
                throws IOException {
            List<Path> entries = new ArrayList<>();
            List<Path> all;
            try (Stream<Path> listed = Files.list(bare(folder))) {
                all = listed.toList();
            }
            for (Path entry : all) {
                if (filter.accept(ruled(entry))) {
                    entries.add(ruled(entry));
                }
            }
            return new Listing(entries);
        }

        @Override
        public void createDirectory(Path folder, FileAttribute<?>... initial) throws IOException {
            rules.inherit(Files.createDirectory(bare(folder)));
        }

        @Override
        public void delete(Path path) throws IOException {
            rules.delete(bare(path));
        }

        @Override
        public void move(Path from, Path to, CopyOption... options) throws IOException {
            rules.move(bare(from), bare(to), options);
        }

        @Override
        public boolean isSameFile(Path one, Path other) throws IOException {
            return Files.isSameFile(bare(one), bare(other));
        }

        @Override
        public boolean isHidden(Path path) throws IOException {
            return Files.isHidden(bare(path));
        }

        @Override
        public void checkAccess(Path path, AccessMode... modes) throws IOException {
            memory.provider().checkAccess(bare(path), modes);
        }

        @Override
        public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... links) {
            return Files.getFileAttributeView(bare(path), type, links);
        }

        @Override
        public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... links)
                throws IOException {
            return Files.readAttributes(bare(path), type, links);
        }

        @Override
        public Map<String, Object> readAttributes(Path path, String names, LinkOption... links) throws IOException {
            return Files.readAttributes(bare(path), names, links);
        }

        @Override
        public void setAttribute(Path path, String name, Object value, LinkOption... links) throws IOException {
            Files.setAttribute(bare(path), name, value, links);
        }

        @Override
        public void copy(Path from, Path to, CopyOption... options) {
            throw new UnsupportedOperationException();
        }

        @Override
        public FileStore getFileStore(Path path) {
            throw new UnsupportedOperationException();
        }

        @Override
        public FileSystem newFileSystem(URI address, Map<String, ?> settings) {
            throw new UnsupportedOperationException();
        }

        @Override
        public FileSystem getFileSystem(URI address) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Path getPath(URI address) {
            throw new UnsupportedOperationException();
        }
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public Path getPath(String first, String... more) {
        return ruled(memory.getPath(first, more));
    }

    @Override
    public String getSeparator() {
        return memory.getSeparator();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return memory.supportedFileAttributeViews();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        return memory.getUserPrincipalLookupService();
    }

    @Override
    public void close() throws IOException {
        memory.close();
    }

    @Override
    public boolean isOpen() {
        return memory.isOpen();
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        throw new UnsupportedOperationException();
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
