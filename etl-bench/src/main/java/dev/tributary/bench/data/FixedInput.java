package dev.tributary.bench.data;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Events in fields of fixed width. */
final class FixedInput implements Input {
    private static final int[] WIDTHS = {10, 64, 12, 19};

    @Override
    public String fileName() {
        return "events.txt";
    }

    @Override
    public void write(Path file, Scale scale) throws IOException {
        Table events = new Events();
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int number = 0; number < events.rowCount(scale); number++) {
                List<@Nullable String> row = events.row(number, scale);
                for (int index = 0; index < WIDTHS.length; index++) {
                    String field = requireNonNull(row.get(index));
                    out.write(field + " ".repeat(WIDTHS[index] - field.length()));
                }
                out.write('\n');
            }
        }
    }
}
