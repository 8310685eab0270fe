package dev.tributary.bench.data;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder of a thousand CSV files, which share out the rows of one. */
public record SmallFiles(String fileName, CsvInput whole) implements Input {
    private static final int FILES = 1000;

    @Override
    public void write(Path folder, Scale scale) throws IOException {
        Files.createDirectory(folder);
        int rowsEach = (whole.rowCount(scale) + FILES - 1) / FILES;
        Iterator<List<@Nullable String>> rows = whole.rows(scale).iterator();
        for (int number = FILES; rows.hasNext(); number++) {
            try (CsvWriter writer = whole.style().writer(folder.resolve(number + "-" + whole.fileName()))) {
                writer.writeRecord(Column.names(whole.columns()));
                for (int row = 0; row < rowsEach && rows.hasNext(); row++) {
                    writer.writeRecord(rows.next());
                }
            }
        }
    }
}
