package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Running;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source is written to while a run is held in the middle of it. */
@Tag("slow")
class ChangingSourceTest extends FaultFixture {
    private static final String ROWS = lines(1, 3000);
    private static final String CHANGED = "changed while it was read";

    enum Change {
        GROWS,
        IS_CUT_SHORT,
        IS_WRITTEN_AGAIN;

        void happenTo(Path file) throws IOException {
            byte[] bytes = Files.readAllBytes(file);
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                switch (this) {
                    case GROWS -> channel.write(ByteBuffer.wrap(new byte[] {'\n'}), bytes.length);
                    case IS_CUT_SHORT -> channel.truncate(bytes.length - 60);
                    case IS_WRITTEN_AGAIN -> channel.write(ByteBuffer.wrap(bytes));
                }
            }
        }
    }

    /** Writes the rows to in.KIND, and returns its source. */
    private String sourceOf(String kind) throws IOException {
        project.write("rows.csv", ROWS).write("out/a.csv", "old");
        String path = kind.equals("excel") ? "in.xlsx" : "in." + kind;
        String widths = "<column name='id' width='9'/><column name='text' width='40'/>";
        if (kind.equals("xml")) {
            project.write(
                    path, "<all>" + ROWS.replaceAll("(.*),(.*)", "<row><id>$1</id><text>$2</text></row>") + "</all>");
        } else {
            project.runPackage(flow(
                            source("rows.csv"),
                            "<%1$s-destination path='%2$s'>%3$s</%1$s-destination>"
                                    .formatted(kind, path, kind.equals("fixed") ? widths : "")))
                    .succeeds();
        }
        // Or the change might fall within the same tick of the file system's clock.
        Files.setLastModifiedTime(file(path), FileTime.fromMillis(1_000_000_000_000L));
        project.with(request -> request.limits(new Limits(1 << 20, 2, file("tmp"), 16, 1024)));
        return "<%1$s-source path='%2$s' %3$s>%4$s</%1$s-source>"
                .formatted(
                        kind,
                        path,
                        kind.equals("xml") ? "rows='/all/row'" : "",
                        kind.equals("fixed") ? widths : ID_TEXT);
    }

    private Path input() {
        return file(project.list("").stream()
                .filter(name -> name.startsWith("in."))
                .findFirst()
                .orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "fixed", "xml", "excel", "cache"})
    void failsTheFlowWithThatCause(String kind) throws IOException {
        for (Change change : Change.values()) {
            project.write("in." + (kind.equals("excel") ? "xlsx" : kind), "");
            try (Running run = project.start(
                    flow(sourceOf(kind), Gate.afterRows(change.name(), 10), csv("out/a.csv", "replace")))) {
                run.at(change.name());
                change.happenTo(input());
                assertThat(run.open(change.name())
                                .result()
                                .fails(input().getFileName() + " " + CHANGED)
                                .errors())
                        .hasSize(1);
            }
            assertThat(project.list("out")).containsExactly("a.csv");
            assertThat(project.read("out/a.csv")).isEqualTo("old");
        }
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"csv", "fixed", "xml", "excel", "cache"})
    void oneThatIsReplacedByARenameIsReadAsItWas(String kind) throws IOException {
        try (Running run =
                project.start(flow(sourceOf(kind), Gate.afterRows("gate", 10), csv("out/a.csv", "replace")))) {
            run.at("gate");
            Files.move(
                    project.write("new", "something else").folder().resolve("new"),
                    input(),
                    StandardCopyOption.ATOMIC_MOVE);
            run.open("gate").result().succeeds();
        }
        assertThat(project.read("out/a.csv")).isEqualTo(ROWS);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void oneThatGrowsUnderAnotherNameIsStillNoticed() throws IOException {
        try (Running run =
                project.start(flow(sourceOf("csv"), Gate.afterRows("gate", 10), csv("out/a.csv", "replace")))) {
            run.at("gate");
            Change.GROWS.happenTo(Files.move(input(), file("moved")));
            run.open("gate").result().fails(CHANGED);
        }
    }
}
