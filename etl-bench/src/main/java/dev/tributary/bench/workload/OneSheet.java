package dev.tributary.bench.workload;

import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Scale;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The orders must fit a sheet. */
final class OneSheet implements Setting {
    private static final int SHEET_ROWS = 1 << 20;

    @Override
    public Fixture open(Path data) throws IOException {
        return NONE.open(data);
    }

    @Override
    public Optional<String> obstacle(Scale scale) {
        return CsvInput.SHEET_ORDERS.rowCount(scale) < SHEET_ROWS
                ? Optional.empty()
                : Optional.of("A sheet does not hold so many rows.");
    }
}
