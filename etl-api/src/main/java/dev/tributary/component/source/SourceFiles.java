package dev.tributary.component.source;

import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.state.files.OnceOptions;
import dev.tributary.storage.StoredFile;
import java.util.List;
import java.util.function.Function;

/** The files of a source: all that its path matches, or with {@code once} the new ones. Make it first in {@code bind}. */
public class SourceFiles {
    final Glob glob;

    SourceFiles(Glob glob) {
        this.glob = glob;
    }

    public static SourceFiles of(FilePath path, OnceOptions once, ComponentBinder binder) {
        return once.once() ? NewFiles.bind(path, once, binder) : new SourceFiles(binder.glob(path));
    }

    /** All the files, for a flow that is spread, which has no {@code once}. */
    public Glob glob() {
        return glob;
    }

    /** The columns of a source that declares none. {@code look} finds them in the first file that is to be read. */
    public List<SourceColumn> columns(Function<StoredFile, List<SourceColumn>> look) {
        return look.apply(glob.findAtLeastOne().get(0));
    }

    /** The source's operator. The last two are those of a {@link FileSourceOperator}. */
    public Operator read(
            OperatorContext context, Function<StoredFile, FileSourceOperator.Reader> open, Runnable atEnd) {
        return new FileSourceOperator(glob.findAtLeastOne(), open, atEnd);
    }
}
