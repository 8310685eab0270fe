package dev.tributary.spark;

import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A script with a side effect: it notes each row in ledger.txt. */
public final class Ledger implements RowScript {
    @Override
    public void process(Row row, Output output) throws IOException {
        Files.writeString(
                Path.of("ledger.txt"),
                row.getString("name") + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        output.add();
    }
}
