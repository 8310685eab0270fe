package dev.tributary.jdbc.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.dialect.Dialect;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.jdbc.dialect.DriverArtifact;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialectsTest {
    private record Stated(String name) implements Dialect {
        @Override
        public void describe(Rules rules) {
            rules.quoteWith('<', '>');
            rules.errorCodes(ErrorKind.OTHER, 7);
            rules.sqlStates(ErrorKind.REFUSAL, "X1");
        }
    }

    @Test
    void anExtensionsRulesComeBeforeTheStandards() {
        JdbcDialect stated = Dialects.of("jdbc:mine:x", List.of(new Stated("other"), new Stated("mine")));
        assertThat(stated.quote("a>b")).isEqualTo("<a>>b>");
        assertThat(Stream.of(
                                new SQLException("", "23000", 7),
                                new SQLException("", "23000", 8),
                                new SQLException("", "X100"))
                        .map(stated.errors()::kindOf))
                .containsExactly(ErrorKind.OTHER, ErrorKind.REFUSAL, ErrorKind.REFUSAL);
        assertThat(Dialects.of("jdbc:third:x", List.of(new Stated("mine"))).quote("a"))
                .isEqualTo("\"a\"");
    }

    @Test
    void oneDatabaseHasOneDialect() {
        assertThatThrownBy(() -> Dialects.of("jdbc:h2:x", List.of(new Stated("h2"))))
                .hasMessageContaining("several dialects");
        assertThatThrownBy(() -> Dialects.of("jdbc:a:x", List.of(new Stated("a"), new Stated("a"))))
                .hasMessageContaining("Stated");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"h2", "postgresql", "mariadb", "mysql", "sqlite", "sqlserver", "ucanaccess", "duckdb", "derby"})
    void theDriverToFetchIsTheOneThatIsTested(String name) throws IOException {
        DriverArtifact driver = Dialects.of("jdbc:" + name + ":", List.of()).driver();
        assertThat(Files.readString(Path.of("../pom.xml")).replaceAll("\\s", ""))
                .contains("<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
                        .formatted(driver.groupId(), driver.artifactId(), driver.version()));
    }

    @Test
    void onlyAMissingOpenSourceDriverIsFetched(@TempDir Path folder) {
        AtomicBoolean hasDrivers = new AtomicBoolean();
        ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return name.endsWith("java.sql.Driver") && !hasDrivers.get()
                        ? Collections.emptyEnumeration()
                        : super.getResources(name);
            }
        };
        List<String> fetched = new ArrayList<>();
        Project project = new Project(folder)
                .with(request -> request.classLoader(loader).libraries((group, artifact, version) -> {
                    hasDrivers.set(true);
                    return fetched.add(artifact);
                }));
        String job = "<jdbc-connection name='db' url='%s'/><sql connection='db'>select 1</sql>";
        project.validatePackage(job.formatted("jdbc:oracle:thin:@//127.0.0.1/shop"))
                .isInvalid("there is no driver");
        project.validatePackage(job.formatted("jdbc:postgres://127.0.0.1/shop"))
                .isInvalid("Did you mean jdbc:postgresql:?");
        project.runPackage(job.formatted("jdbc:h2:mem:")).succeeds();
        assertThat(fetched).containsExactly("h2");
    }

    /** The JVM remembers a class that it did not find, so none of a driver's may be wanted before it is fetched. */
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlserver"})
    void aDialectIsChosenWithoutItsDriver(String name) throws Exception {
        List<String> wanted = new ArrayList<>();
        ClassLoader allButTheConnector = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String className, boolean resolve) throws ClassNotFoundException {
                if (className.startsWith("dev.tributary.jdbc.")) {
                    throw new ClassNotFoundException(className);
                }
                wanted.add(className);
                return super.loadClass(className, resolve);
            }
        };
        URL connector = Dialects.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader anew = new URLClassLoader(new URL[] {connector}, allButTheConnector)) {
            anew.loadClass(Dialects.class.getName())
                    .getMethod("of", String.class, List.class)
                    .invoke(null, "jdbc:" + name + "://host", List.of());
        }
        assertThat(wanted)
                .contains("dev.tributary.dialect.Feature")
                .noneMatch(one -> one.matches("(org.postgresql|com.microsoft).*"));
    }
}
