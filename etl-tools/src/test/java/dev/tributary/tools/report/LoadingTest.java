package dev.tributary.tools.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.RecordingLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LoadingTest extends Reported {
    /** Made in a fresh class loader. */
    public static final class Runner implements BiConsumer<Path, Path> {
        @Override
        public void accept(Path folder, Path report) {
            new Project(folder)
                    .with(request -> request.report(report))
                    .runFlow(ORDERS + "<discard/>")
                    .succeeds();
        }
    }

    @Test
    void onlyAReportLoadsItsClassesAndOnlyANewShapeLoadsElk() throws IOException, ReflectiveOperationException {
        assertThat(loadedBy(null))
                .noneMatch(name -> name.matches(
                        "(org.eclipse.elk|com.github.mustachejava|dev.tributary.tools.report.(Report|Run|Page)$).*"));
        assertThat(loadedBy(Path.of("report"))).anyMatch(name -> name.startsWith("org.eclipse.elk"));
        assertThat(loadedBy(Path.of("report")))
                .contains(Page.class.getName())
                .noneMatch(name -> name.startsWith("org.eclipse.e"));
    }

    @Test
    void aPlainFlowLoadsNoRarerElementAndNoJsonLibrary() throws IOException, ReflectiveOperationException {
        assertThat(loadedBy(null))
                .contains("dev.tributary.component.csv.CsvSource")
                .noneMatch(name ->
                        name.matches("dev.tributary.component.pivot.*|tools.jackson.*.json.*Json(Generator|Mapper)"));
    }

    @SuppressWarnings("unchecked")
    private List<String> loadedBy(Path report) throws IOException, ReflectiveOperationException {
        try (RecordingLoader fresh = new RecordingLoader()) {
            ((BiConsumer<Path, Path>) fresh.loadClass(Runner.class.getName())
                            .getConstructor()
                            .newInstance())
                    .accept(project.folder(), report);
            return fresh.loaded();
        }
    }
}
