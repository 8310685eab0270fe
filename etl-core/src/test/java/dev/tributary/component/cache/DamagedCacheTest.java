package dev.tributary.component.cache;

import dev.tributary.engine.Outcome.Status;
import dev.tributary.testing.Damage;
import dev.tributary.testing.Dice;
import dev.tributary.testing.Fuzz;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other programs may write cache files, so right checksums do not make their contents right. */
class DamagedCacheTest {
    @Test
    void valuesThatNoColumnCanHoldAreRefused(@TempDir Path folder) throws IOException {
        String[] types =
                "boolean int32 float64 decimal(4,1) decimal(30,2) string(3) date time timestamp timestamptz uuid binary"
                        .split(" ", -1);
        String columns = IntStream.range(0, types.length)
                .mapToObj(column -> "<column name='c" + column + "' type='" + types[column] + "'/>")
                .collect(Collectors.joining());
        String row = "true,1,1.5,2.5,3.25,Zoë,2024-01-31,13:05,2024-01-31 13:05,2024-01-31 13:05Z," + "a".repeat(32)
                + ",0x01\n";
        new Project(folder)
                .write("a.csv", row + row)
                .runFlow("<csv-source path='a.csv' header='false' sorted-by='c1, c5'>" + columns
                        + "</csv-source><cache-destination path='a.cache'/>")
                .succeeds();
        byte[] whole = Files.readAllBytes(folder.resolve("a.cache"));
        Fuzz.run(300, (dice, project) -> {
            byte[] damaged = withFrameDamaged(whole, dice.oneIn(4) ? 0 : 1, dice);
            project.write("a.cache", damaged);
            if (Fuzz.isClear(project.runFlow("<cache-source path='a.cache'/><csv-destination path='a.csv'/>"), "")
                                    .status()
                            == Status.DONE
                    && Arrays.mismatch(whole, damaged)
                            > new String(whole, StandardCharsets.ISO_8859_1).lastIndexOf("binary") + 6) {
                // What was let through must be values of those types.
                project.runFlow("<csv-source path='a.csv' header='false' skip='1' empty-rows='keep'>" + columns
                                + "</csv-source><discard/>")
                        .succeeds();
            }
        });
    }

    private static byte[] withFrameDamaged(byte[] whole, int frame, Dice dice) {
        byte[] bytes = whole.clone();
        ByteBuffer file = CacheFormat.view(bytes);
        int head = CacheFormat.MAGIC.length() + Integer.BYTES;
        head += frame == 0 ? 0 : CacheFormat.FRAME_HEAD + file.getInt(head);
        int start = head + CacheFormat.FRAME_HEAD;
        byte[] body = Damage.to(Arrays.copyOfRange(whole, start, start + file.getInt(head)), dice);
        file.put(start, body).putInt(head + 2 * Integer.BYTES, CacheFormat.checksum(body, body.length));
        file.putInt(start - Integer.BYTES, CacheFormat.headChecksum(Arrays.copyOfRange(bytes, head, start), frame));
        return bytes;
    }
}
