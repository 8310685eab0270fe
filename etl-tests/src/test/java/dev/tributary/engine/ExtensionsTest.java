package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.catalog.Extensions;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.spec.Element;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtensionsTest {
    @TempDir
    Path folder;

    @Element("sql")
    public record Rival() implements Task {
        @Override
        public Action bind(Binder binder) {
            return session -> {};
        }
    }

    public record Unmarked() {}

    public static final class Faulty implements Extension {
        @Override
        public List<Class<? extends Record>> elements() {
            return List.of(Rival.class, Unmarked.class);
        }
    }

    @Test
    void anElementThatCannotBeUsedIsReported() throws IOException {
        assertThat(problemsWith(Faulty.class.getName())).contains("Rival is named <sql>", "Unmarked is not an element");
    }

    @Test
    void aServiceFileThatNamesNoClassIsReported() throws IOException {
        assertThat(problemsWith("no.Such")).contains("an extension cannot be loaded", "no.Such");
    }

    private String problemsWith(String provider) throws IOException {
        new Project(folder).write("META-INF/services/" + Extension.class.getName(), provider);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Problems problems = new Problems();
            Extensions.catalog(loader, problems);
            return problems.inOrder().toString();
        }
    }
}
