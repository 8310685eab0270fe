package dev.tributary.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.disk.LocalStorage;
import dev.tributary.plan.Extension;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An extension's storage serves every element that has a path. */
class AddressesTest {
    private static final String COLUMN = "<column name='n' type='int32'/>";
    private static final String SOURCE = "<csv-source path='a.csv'>" + COLUMN + "</csv-source>";

    private Project project;
    private URLClassLoader loader;

    public static final class Buckets implements Extension {
        @Override
        public Map<String, Storage> storages() {
            return Map.of("mem", new MemoryStorage(), "twin", twinOfTheDisk());
        }

        private static Storage twinOfTheDisk() {
            Storage disk = new LocalStorage(FileSystems.getDefault());
            InvocationHandler withoutScheme = (proxy, method, arguments) -> {
                if (method.getName().equals("realPath")) {
                    return arguments[0];
                }
                if (arguments != null && arguments[0] instanceof String path) {
                    arguments[0] = path.substring("twin://".length());
                }
                return method.invoke(disk, arguments);
            };
            return (Storage) Proxy.newProxyInstance(
                    Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, withoutScheme);
        }
    }

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        project = new Project(folder)
                .with(request -> request.engine(null).classLoader(loader))
                .write("META-INF/services/" + Extension.class.getName(), Buckets.class.getName())
                .write("a.csv", "n\n2\n1\n");
    }

    @AfterEach
    void close() throws IOException {
        loader.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <csv-destination path='mem://b/x.csv'/>                | csv-source   | mem://b/*.csv      | 2 1
            <csv-destination path='mem://b/x.csv' mode='append'/>  | csv-source   | mem://b/x.csv      | 2 1 2 1
            <csv-destination path='mem://b/x' parts='true'/>       | csv-source   | mem://b/**/*.csv   | 2 1
            <excel-destination path='mem://b/x.xlsx' sheet='s'/>   | excel-source | mem://b/*.xlsx     | 2 1
            <cache-destination path='mem://b/x'/>                  | cache-source | mem://b/x          | 2 1
            """)
    void whatIsWrittenTwiceIsReadBack(String destination, String source, String path, String rows) {
        project.runPackage(("<dataflow>" + SOURCE + destination + "</dataflow>").repeat(2) + reading(source, path, ""))
                .succeeds();

        assertThat(project.read("out.csv").lines()).containsExactly(rows.split(" "));
    }

    @Test
    void filesAreCopiedMovedLoopedOverAndDeleted() {
        project.write("in/1.xml", "<r><n>1</n></r>")
                .write("in/2.xml", "<r><n>2</n></r>")
                .runPackage(
                        "<move-file from='in/*' to='mem://b/in/'/><copy-file from='mem://b/in/1.xml' to='mem://b/in/' if-exists='rename'/>"
                                + "<foreach-file path='mem://b/in/*' exclude='mem://b/in/1.xml' variable='f'>"
                                + reading("xml-source", "${f}", "rows='/r'")
                                + "<move-file from='${f}' to='mem://b/done/'/></foreach-file>"
                                + "<delete-file path='mem://b/done/2.*'/><move-file from='mem://b/**/*' to='back/'/>")
                .succeeds();

        assertThat(project.read("out.csv")).isEqualTo("1\n2\n");
        assertThat(project.list("in")).isEmpty();
        assertThat(project.list("back")).containsExactly("1 (1).xml", "1.xml");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileThatIsMovedOntoItselfByAnotherWayIsNotLost() {
        project.runPackage("<move-file from='a.csv' to='twin://"
                        + project.folder().resolve("a.csv") + "' if-exists='replace'/>")
                .fails("both paths lead to one file");

        assertThat(project.read("a.csv")).isEqualTo("n\n2\n1\n");
    }

    @Test
    void validationKnowsItsFilesAndNoOtherScheme() {
        project.validateFlow(
                        "<csv-source path='mem://b/*'>" + COLUMN + "</csv-source><csv-destination path='mem://b/x'/>")
                .isInvalid("a later run would read this one's output");
        project.validateFlow(SOURCE + "<csv-destination path='other://b/x'/>").isInvalid("it is an address");
    }

    private static String reading(String source, String path, String options) {
        return "<dataflow><%s path='%s' %s>%s</%1$s><csv-destination path='out.csv' header='false' mode='append'/></dataflow>"
                .formatted(source, path, options, COLUMN);
    }
}
