package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Gate;
import dev.tributary.testing.NoLeaks;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our own files, as a bad disk or a careless clean-up would give them back. */
@Tag("slow")
class DamagedFileTest extends FaultFixture {
    private enum Damage {
        OVERWRITTEN,
        CUT_SHORT;

        void doTo(Path file) throws IOException {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                if (this == CUT_SHORT) {
                    channel.truncate(channel.size() / 2);
                }
                for (long at = channel.size() / 2; this == OVERWRITTEN && at < channel.size(); at += 997) {
                    ByteBuffer one = ByteBuffer.allocate(1);
                    channel.read(one, at);
                    channel.write(one.put(0, (byte) (one.get(0) ^ 4)).flip(), at);
                }
            }
        }
    }

    @BeforeEach
    void write() {
        project.write("in.csv", lines(1, 20_000)).write("out/a.csv", "old");
    }

    private void leavesTheOldOutput(Result result) {
        assertThat(result.errors()).hasSize(1);
        assertThat(project.list("out")).containsExactly("a.csv");
        assertThat(project.read("out/a.csv")).isEqualTo("old");
    }

    /** Spill files have no names, so they are reached through the descriptors of this process. */
    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(
            strings = {
                "<sort by='text'/>",
                "<aggregate group-by='text'><column name='n'>count(distinct id)</column></aggregate>",
                "<filter name='none' where='id == 0'/><union-all inputs='none, gate'/>",
                "<select name='all' columns='id as other, text'/><lookup input='gate' reference='all' on='text'/>",
            })
    void aSpillFile(String holder) throws IOException {
        project.with(request -> request.limits(new Limits(100_000, 2, file("tmp"), 256, 8192)));
        for (Damage damage : Damage.values()) {
            String gate = Gate.afterRows(damage.name(), 19_000) + "<select name='gate' columns='*'/>";
            try (Running run = project.start(flow(source("in.csv"), gate, holder, csv("out/a.csv", "replace")))) {
                run.at(damage.name());
                List<Path> spills = NoLeaks.descriptors(file("tmp").toRealPath().toString());
                assertThat(spills).isNotEmpty();
                for (Path spill : spills) {
                    damage.doTo(spill);
                }
                leavesTheOldOutput(run.open(damage.name()).result().fails("came back damaged"));
            }
        }
    }

    @Test
    void aCacheFileWithAnyBitChangedOrAnyEndMissing() throws IOException {
        project.write("in.csv", lines(1, 7))
                .cramped()
                .runPackage(flow(source("in.csv"), "<cache-destination path='cache'/>"))
                .succeeds();
        byte[] whole = Files.readAllBytes(file("cache"));
        String read = flow("<cache-source path='cache'>" + ID_TEXT + "</cache-source>", csv("out/a.csv", "replace"));
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << at % 8);
            String cause = at < 8 ? "not a cache file" : at < 12 ? "format version" : "a checksum is wrong";
            leavesTheOldOutput(project.write("cache", flipped).runPackage(read).fails(cause));
            leavesTheOldOutput(project.write("cache", Arrays.copyOf(whole, at))
                    .runPackage(read)
                    .fails("cache file is truncated"));
        }
    }

    @Test
    void aTemporaryFileThatSomethingRemoves() throws IOException {
        try (Running run =
                project.start(flow(source("in.csv"), Gate.afterRows("gate", 10_000), csv("out/a.csv", "replace")))) {
            run.at("gate");
            Files.delete(file("out/" + project.list("out").get(0)));
            leavesTheOldOutput(run.open("gate").result().fails("cannot write out/a.csv: its temporary file was"));
        }
    }
}
