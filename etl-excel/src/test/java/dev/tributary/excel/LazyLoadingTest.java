package dev.tributary.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.RecordingLoader;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LazyLoadingTest {
    @Test
    void onlyAPackageWithExcelInItLoadsPoi(@TempDir Path folder) throws IOException, ReflectiveOperationException {
        Files.writeString(folder.resolve("in.csv"), "a\n1\n");
        try (RecordingLoader fresh = new RecordingLoader()) {
            List<String> loaded = fresh.loaded();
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
