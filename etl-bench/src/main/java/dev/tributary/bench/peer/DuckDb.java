package dev.tributary.bench.peer;

import static java.util.stream.Collectors.joining;

import dev.tributary.bench.Rules;
import dev.tributary.bench.data.CsvInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBDriver;

/** DuckDB, through its JDBC driver in a fresh JVM. Statements name the files they write relative to the output folder. */
public record DuckDb(String name, List<String> settings, String readerOptions, List<String> statements)
        implements Peer {
    private static final String DATA_FOLDER = "${data}";
    private static final String READER_OPTIONS = "${readerOptions}";

    /** Leaves {@code preserve_insertion_order} on, since the joins measured no faster without it. */
    public static DuckDb running(String... statements) {
        return new DuckDb("DuckDB", List.of("threads = " + Rules.THREADS), "", List.of(statements));
    }

    /** A table expression for a generated file, with its dialect and types spelt out so that nothing is sniffed. */
    public static String read(CsvInput input) {
        String columns = input.columns().stream()
                .map(column -> "'%s': '%s'".formatted(column.name(), column.type()))
                .collect(joining(", "));
        return """
                read_csv('%s/%s', auto_detect = false, header = true, delim = ',', quote = '"', escape = '"', \
                new_line = '\\n', allow_quoted_nulls = false, columns = {%s}%s)\
                """.formatted(DATA_FOLDER, input.fileName(), columns, READER_OPTIONS);
    }

    /** With its default read buffers of 30 MiB, DuckDB runs out of 256 MB even on one thread. */
    public DuckDb onOneThreadWithin(int megabytes) {
        return new DuckDb(
                "DuckDB, one thread, " + megabytes + " MB",
                List.of("threads = 1", "memory_limit = '" + megabytes + "MB'", "preserve_insertion_order = false"),
                ", buffer_size = " + (4 << 20),
                statements);
    }

    @Override
    public List<String> command(Path data, Path out) {
        String folder = data.toString().replace("'", "''");
        List<String> script = new ArrayList<>();
        settings.forEach(setting -> script.add("SET " + setting));
        statements.forEach(
                sql -> script.add(sql.replace(READER_OPTIONS, readerOptions).replace(DATA_FOLDER, folder)));
        return Java.command(DuckDbMain.class, List.of(DuckDBDriver.class), script);
    }
}
