package dev.tributary.cli;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Starts {@link Etl} on classes that are read straight from {@code etl.jar}. For each class, the JVM's own loader asks
 * two others, builds a URL and consults the manifest, which adds up to a fifth of a small job. Classes are verified
 * as ever, and resources are left to that loader.
 */
public final class Launcher extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final JarFile jar;
    private final ProtectionDomain origin = Launcher.class.getProtectionDomain();

    Launcher(JarFile jar) {
        super(Launcher.class.getClassLoader());
        this.jar = jar;
        Package own = Launcher.class.getPackage();
        definePackage(own.getName(), null, null, null, null, own.getImplementationVersion(), null, null);
    }

    public static void main(String[] arguments) throws Throwable {
        URL location = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
        Launcher loader = new Launcher(open(location));
        Thread.currentThread().setContextClassLoader(loader);
        try {
            loader.loadClass("dev.tributary.cli.Etl")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
        }
    }

    /** {@code File(URI)} would refuse a jar on a Windows share, whose location names the server. */
    static JarFile open(URL location) throws IOException, URISyntaxException {
        File file = new File(location.toURI().getSchemeSpecificPart());
        return new JarFile(file, true, JarFile.OPEN_READ, Runtime.version());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        JarEntry entry = name.startsWith("java.") ? null : jar.getJarEntry(name.replace('.', '/') + ".class");
        if (entry == null) {
            return getParent().loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, entry);
        }
    }

    private Class<?> define(String name, JarEntry entry) throws ClassNotFoundException {
        byte[] bytes = new byte[(int) entry.getSize()];
        try (InputStream file = jar.getInputStream(entry)) {
            return defineClass(name, bytes, 0, file.readNBytes(bytes, 0, bytes.length), origin);
        } catch (IOException failure) {
            throw new ClassNotFoundException(name, failure);
        }
    }
}
