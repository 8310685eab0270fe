package dev.tributary.component.text;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.FileOptions;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceFiles;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.TableOptions;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.data.text.TextStyle;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the text files that a glob matches, one after another. Each has its own header and layout. */
public final class TextSourceOperator implements Operator {
    private final OperatorContext context;
    private final SourceOutput output;
    private final Reading reading;
    private final SourceFiles files;
    private final @Nullable ByteRange range;
    private @Nullable TextFile file;
    private @Nullable TextFileReader reader;

    /** {@code begin} reads what comes before a file's rows, and returns their layout. */
    public record Reading(
            Glob glob,
            Charset encoding,
            List<SourceColumn> columns,
            FileOptions options,
            TableOptions table,
            Function<TextFile, TextLayout> begin) {}

    public TextSourceOperator(OperatorContext context, SourceOutput output, Reading reading) {
        this(context, output, reading, reading.glob.atLeastOne(), null);
    }

    /** Reads some of the files, or a range of one. */
    TextSourceOperator(
            OperatorContext context,
            SourceOutput output,
            Reading reading,
            List<Glob.Match> matches,
            @Nullable ByteRange range) {
        this.range = range;
        this.context = context;
        this.output = output;
        this.reading = reading;
        files = new SourceFiles(matches);
    }

    @Override
    public boolean advance() {
        return files.read(this::step);
    }

    private boolean step() {
        if (reader == null) {
            Glob.Match next = files.next();
            if (next == null) {
                output.finish();
                return false;
            }
            file = TextFile.open(next.file(), next.shown(), reading.encoding);
            files.count(file::bytesRead);
            TextLayout layout = reading.begin.apply(file);
            TextStyle style = reading.options
                    .style()
                    .with(
                            reading.options.locale() == null
                                    ? DotSurvey.of(file, layout, reading.columns)
                                    : DotDoubt.NONE);
            if (range != null) {
                file.close();
                file = file.part(next.file(), range);
            }
            ColumnReader columns = new ColumnReader(reading.columns, style, reading.options.nullText());
            reader = new TextFileReader(file, layout, columns, reading.table, context, output);
        }
        if (!reader.advance()) {
            close();
        }
        return true;
    }

    @Override
    public @Nullable Completion share() {
        return files.share();
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
