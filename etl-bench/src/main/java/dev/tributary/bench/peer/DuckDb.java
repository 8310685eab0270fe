package dev.tributary.bench.peer;

import static java.util.stream.Collectors.joining;

import dev.tributary.bench.Rules;
import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.data.Inputs;
import dev.tributary.bench.data.SmallFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/**
 * DuckDB, through its JDBC driver in a fresh JVM. In its script, <code>read_csv(${orders.csv})</code> reads a generated
 * file with its dialect and types spelt out, so that nothing is sniffed. <code>${orders.csv as text}</code> leaves every
 * column text.
 */
public record DuckDb(String name, List<String> settings, String readerOptions, SqlScript script) implements Peer {
    private static final Pattern CSV_FILE = Pattern.compile("\\$\\{(([\\w-]+)(/\\*)?\\.csv)( as text)?}");

    /** Leaves {@code preserve_insertion_order} on, since the joins measured no faster without it. */
    public static DuckDb doing(String workload) {
        return new DuckDb("DuckDB", List.of("threads = " + Rules.THREADS), "", SqlScript.of(workload));
    }

    /** For a job that it cannot quite do, so that the report says what it did instead. */
    public DuckDb but(String difference) {
        return new DuckDb(name + ", " + difference, settings, readerOptions, script);
    }

    /** With its default read buffers of 30 MiB, DuckDB runs out of 256 MB even on one thread. */
    public DuckDb onOneThreadWithin(int megabytes) {
        return new DuckDb(
                "DuckDB, one thread, " + megabytes + " MB",
                List.of("threads = 1", "memory_limit = '" + megabytes + "MB'", "preserve_insertion_order = false"),
                ", buffer_size = " + (4 << 20),
                script);
    }

    @Override
    public List<Input> inputs() {
        return Inputs.mentionedIn(expanded().text());
    }

    @Override
    public List<String> command(Path data, Path out) {
        List<String> statements = new ArrayList<>();
        settings.forEach(setting -> statements.add("SET " + setting));
        statements.addAll(expanded().timed(data));
        return Java.command(DuckDbMain.class, List.of(DuckDBDriver.class), statements);
    }

    private SqlScript expanded() {
        return new SqlScript(
                CSV_FILE.matcher(script.text()).replaceAll(file -> Matcher.quoteReplacement(readerArguments(file))));
    }

    private String readerArguments(MatchResult file) {
        CsvInput input = file.group(3) == null
                ? (CsvInput) Inputs.named(file.group(1))
                : ((SmallFiles) Inputs.named(file.group(2))).whole();
        boolean asText = file.group(4) != null;
        String columns = input.columns().stream()
                .map(column -> "'%s': '%s'"
                        .formatted(
                                column.name(), asText ? "string" : column.type().replace("float64", "double")))
                .collect(joining(", "));
        return """
                '${data}/%s', auto_detect = false, header = true, delim = '%s', quote = '"', escape = '"', \
                new_line = '\\n', allow_quoted_nulls = false, columns = {%s}%s\
                """.formatted(file.group(1), input.style().separator(), columns, readerOptions);
    }
}
