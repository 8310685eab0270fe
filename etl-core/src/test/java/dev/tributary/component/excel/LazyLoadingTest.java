package dev.tributary.component.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LazyLoadingTest {
    @Test
    void onlyAPackageWithExcelInItLoadsPoi(@TempDir Path folder) throws IOException, ReflectiveOperationException {
        Files.writeString(folder.resolve("in.csv"), "a\n1\n");
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        List<String> loaded = new CopyOnWriteArrayList<>();
        try (URLClassLoader fresh =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        loaded.add(name);
                        return super.findClass(name);
                    }
                }) {
            Object project = fresh.loadClass(Project.class.getName())
                    .getConstructor(Path.class)
                    .newInstance(folder);
            Method runFlow = project.getClass().getMethod("runFlow", String.class);

            runFlow.invoke(project, "<csv-source path='in.csv'/><csv-destination path='out.csv'/>");
            assertThat(folder.resolve("out.csv")).exists();
            assertThat(loaded)
                    .noneMatch(name -> name.matches("org\\.apache\\.(poi|xmlbeans|commons\\.compress|logging)\\..*"));

            runFlow.invoke(project, "<excel-source path='in.csv'/><discard/>");
            assertThat(loaded).anyMatch(name -> name.startsWith("org.apache.poi."));
        }
    }
}
