package dev.tributary.component.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other programs may write cache files, so right checksums do not make their contents right. */
class DamagedCacheTest {
    /** A row of one column has a byte for NULLs, and then its value or the length of that. */
    private static final int VALUE = 1;

    private Project project;
    private byte[] whole;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    private void store(String type, String value) throws IOException {
        project.write("a.csv", "c\n" + value + "\n")
                .runFlow("<csv-source path='a.csv'><column name='c' type='" + type
                        + "'/></csv-source><cache-destination path='a.cache'/>")
                .succeeds();
        whole = Files.readAllBytes(project.folder().resolve("a.cache"));
    }

    /** Changes the body of the header or of the rows, corrects its checksums, and reads the file. */
    private Result readWith(int frame, Consumer<ByteBuffer> damage) {
        byte[] bytes = whole.clone();
        ByteBuffer file = CacheFormat.view(bytes);
        int head = CacheFormat.MAGIC.length() + Integer.BYTES;
        head += frame == 0 ? 0 : CacheFormat.FRAME_HEAD + file.getInt(head);
        int start = head + CacheFormat.FRAME_HEAD;
        byte[] body = Arrays.copyOfRange(whole, start, start + file.getInt(head));
        damage.accept(CacheFormat.view(body));
        file.put(start, body).putInt(head + 2 * Integer.BYTES, CacheFormat.checksum(body, body.length));
        file.putInt(start - Integer.BYTES, CacheFormat.headChecksum(Arrays.copyOfRange(bytes, head, start), frame));
        return project.write("a.cache", bytes).runFlow("<cache-source path='a.cache'/><csv-destination path='b.csv'/>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean      | true                        | 1
            boolean      | false                       | -1
            date         | 9999-12-31                  | 1
            date         | 0001-01-01                  | -1
            time         | 23:59:59.9999999            | 1
            time         | 00:00:00                    | -1
            timestamp    | 9999-12-31 23:59:59.9999999 | 1
            timestamp    | 0001-01-01 00:00:00         | -1
            timestamptz  | 0001-01-01 00:00:00+00:00   | -1
            decimal(4,1) | 999.9                       | 1
            decimal(4,1) | -999.9                      | -1
            """)
    void theLastValueOfATypeIsReadAndTheNextIsRefused(String type, String last, int step) throws IOException {
        store(type, last);
        readWith(1, rows -> {}).succeeds();
        assertThat(project.read("b.csv")).isEqualTo("c\n" + last + "\n");

        readWith(1, rows -> {
                    if (rows.limit() == VALUE + Integer.BYTES) {
                        rows.putInt(VALUE, rows.getInt(VALUE) + step);
                    } else {
                        rows.putLong(VALUE, rows.getLong(VALUE) + step);
                    }
                })
                .fails("is damaged: a value of c after the first 0 rows is not a", type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(30,2) | 3.25 | 127 | 0
            string        | abc  | -1  | 98
            string(2)     | ëe   | 97  | 98
            """)
    void soAreBytesThatAreNoValueOfTheType(String type, String value, byte first, byte second) throws IOException {
        store(type, value);

        readWith(1, rows -> rows.position(VALUE + Integer.BYTES).put(first).put(second))
                .fails("is damaged: a value of c after the first 0 rows is not a " + type);
    }

    @ParameterizedTest
    @CsvSource({"-1", "2", "4", "2147483647"})
    void aLengthThatDoesNotFillTheFrame(int length) throws IOException {
        store("string", "abc");

        readWith(1, rows -> rows.putInt(VALUE, length)).fails("the rows after the first 0 do not fit its columns");
    }

    @Test
    void aHeaderThatMakesNoSense() throws IOException {
        store("date", "2024-01-31");
        String unreadable = "is damaged: its list of columns cannot be read";

        readWith(0, header -> header.putInt(0, 2)).fails(unreadable);
        readWith(0, header -> header.putInt(Integer.BYTES, -1)).fails(unreadable);
        readWith(0, header -> header.putInt(header.limit() - Integer.BYTES, 1)).fails(unreadable);
        readWith(
                        0,
                        header -> header.put(
                                ISO_8859_1.decode(header.duplicate()).toString().indexOf("date"), (byte) 'x'))
                .fails(unreadable);
    }
}
