package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.element.Catalog;
import dev.tributary.engine.catalog.Extensions;
import dev.tributary.plan.Component;
import dev.tributary.plan.Connection;
import dev.tributary.plan.Extension;
import dev.tributary.plan.Libraries;
import dev.tributary.plan.Task;
import dev.tributary.problem.Problems;
import dev.tributary.testing.Project;
import dev.tributary.testing.RecordingLoader;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectorsTest {
    private static final String CSV = "<csv-source path='in.csv'/><csv-destination path='out.csv'/>";
    private static final String SQL = """
            <jdbc-connection name="db" url="jdbc:h2:mem:"/>
            <sequence transaction="db"><sql connection="db">select 1</sql></sequence>
            """;

    private final List<String> fetched = new ArrayList<>();
    private boolean hasConnectors;

    @TempDir
    Path folder;

    @Test
    void theCatalogHasEveryElementOfEveryConnector() {
        Catalog catalog = Extensions.catalog(getClass().getClassLoader(), new Problems());
        List<Class<?>> listed = new ArrayList<>();
        for (Class<?> kind : List.of(Connection.class, Component.class, Task.class)) {
            assertThat(catalog.choices(kind).keySet()).containsExactlyElementsOf(catalog.names(kind));
            listed.addAll(catalog.choices(kind).values());
        }
        assertThat(listed).containsAll(elementsOfExtensions().toList());
    }

    @Test
    void aPackageWithoutConnectorsLoadsNoneOfTheirElements() throws IOException, ReflectiveOperationException {
        new Project(folder).write("in.csv", "a\n1\n");
        try (RecordingLoader fresh = new RecordingLoader()) {
            Class<?> project = fresh.loadClass(Project.class.getName());
            project.getMethod("runFlow", String.class)
                    .invoke(project.getConstructor(Path.class).newInstance(folder), CSV);
            assertThat(folder.resolve("out.csv")).exists();
            assertThat(fresh.loaded())
                    .doesNotContainAnyElementsOf(
                            elementsOfExtensions().map(Class::getName).toList());
        }
    }

    @Test
    void onlyTheConnectorThatAPackageNeedsIsFetched() {
        Project project = withoutConnectors((group, artifact, version) -> {
            fetched.add(artifact);
            hasConnectors = true;
            return true;
        });
        project.write("in.csv", "a\n1\n").runFlow(CSV).succeeds();
        assertThat(project.validateFlow("<exel-source/>").log()).contains("Did you mean \"excel-source\"?");
        assertThat(fetched).isEmpty();

        project.runPackage(SQL).succeeds();
        assertThat(fetched).containsExactly("etl-jdbc");
    }

    @Test
    void eachElementOfAMissingConnectorGetsOneMessage() {
        Result result = withoutConnectors(Libraries.NONE).runPackage(SQL);
        assertThat(result.status()).isEqualTo(Outcome.Status.INVALID);
        assertThat(result.log().lines())
                .hasSize(2)
                .allMatch(line -> line.contains("comes with dev.tributary:etl-jdbc, which is not on the class path"));
    }

    @Test
    void aFailureToFetchIsToldAtTheElement() {
        Result result = withoutConnectors((group, artifact, version) -> {
                    throw new Mistake("Maven is offline.");
                })
                .runPackage(SQL);
        assertThat(result.status()).isEqualTo(Outcome.Status.INVALID);
        assertThat(result.log()).contains("package.xml:[1,10] Maven is offline.");
    }

    private Project withoutConnectors(Libraries libraries) {
        ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                boolean isHidden = !hasConnectors && name.endsWith(Extension.class.getName());
                return isHidden ? Collections.emptyEnumeration() : super.getResources(name);
            }
        };
        return new Project(folder).with(request -> request.classLoader(loader).libraries(libraries));
    }

    private static Stream<Class<? extends Record>> elementsOfExtensions() {
        return ServiceLoader.load(Extension.class).stream().flatMap(provider -> provider.get().elements().stream());
    }
}
