package dev.tributary.component.text;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.FileOptions;
import dev.tributary.component.source.FileSourceOperator;
import dev.tributary.component.source.SourceFiles;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.component.source.TableOptions;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.storage.StoredFile;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A source that reads the text files which a glob matches. Each has its own header and layout.
 *
 * @param openers makes one for each operator, given where to tell the choices that it makes
 */
public record TextSource(
        SourcePlan plan,
        SourceFiles files,
        Charset encoding,
        FileOptions options,
        TableOptions table,
        Function<Consumer<String>, Opener> openers) {

    /** Reads what comes before a file's rows, and returns their layout. */
    public interface Opener {
        TextLayout open(TextFile file);
    }

    public Node node(Binder binder) {
        Node node =
                plan.runBy((context, output) -> files.read(context, opening(null, context, output), output::finish));
        return binder.mayBeSpread()
                ? node.distributed(new Distribution.InSplits(
                        new TextSplits(this, binder.environment().folder())))
                : node;
    }

    /** Opens each file to be read whole, or in a range. */
    Function<StoredFile, FileSourceOperator.Reader> opening(
            TextFile.@Nullable Range range, OperatorContext context, SourceOutput output) {
        Opener opener = openers.apply(context::log);
        return stored -> {
            TextFile file = new TextFile(stored, encoding);
            try {
                TextLayout layout = opener.open(file);
                DotDoubt dots = options.locale() == null ? DotSurvey.of(file, layout, plan.columns()) : DotDoubt.NONE;
                ColumnReader columns =
                        new ColumnReader(plan.columns(), options.style().with(dots), options.nullText());
                if (range != null) {
                    file.close();
                    file = file.part(range);
                }
                return new TextFileReader(file, layout, columns, table, context, output);
            } catch (RuntimeException | Error failure) {
                file.close();
                throw failure;
            }
        };
    }
}
