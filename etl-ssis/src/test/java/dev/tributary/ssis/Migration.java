package dev.tributary.ssis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A folder with SSIS files in ssis, which are imported into etl and run. Its database is H2. */
final class Migration {
    final List<String> lines = new ArrayList<>();
    private final Log log = Log.to(lines::add);
    private final Path folder;

    Migration(Path folder) {
        this.folder = folder;
    }

    Migration write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
        return this;
    }

    String read(String path) throws IOException {
        return Files.readString(folder.resolve(path));
    }

    Status importAll() {
        return Importer.run(List.of(folder.resolve("ssis")), folder.resolve("etl"), false, log);
    }

    Status validate() {
        return Engine.validate(request(), log).status();
    }

    private Request request() {
        return new Request(folder).paths(List.of(folder.resolve("etl")));
    }

    Migration run(String dtsx) throws IOException {
        return run(dtsx, Status.DONE);
    }

    Migration run(String dtsx, Status expected) throws IOException {
        assertThat(write("ssis/Test.dtsx", dtsx).importAll()).as("%s", lines).isEqualTo(Status.DONE);
        Status status = Engine.run(request().properties(Map.of("db.url", "jdbc:h2:./shop")), log)
                .status();
        assertThat(status).as("%s%n%s", lines, read("etl/Test.xml")).isEqualTo(expected);
        DamagedCopies.check(dtsx, folder.resolve("damaged"));
        return this;
    }
}
