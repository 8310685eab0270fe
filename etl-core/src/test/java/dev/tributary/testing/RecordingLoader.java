package dev.tributary.testing;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Loads the tests' class path afresh, and notes each class that it is asked for. */
public final class RecordingLoader extends URLClassLoader {
    private final List<String> loaded = new CopyOnWriteArrayList<>();

    public RecordingLoader() throws IOException {
        super(classPath(), ClassLoader.getPlatformClassLoader());
    }

    public List<String> loaded() {
        return loaded;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        loaded.add(name);
        return super.findClass(name);
    }

    private static URL[] classPath() throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }
}
