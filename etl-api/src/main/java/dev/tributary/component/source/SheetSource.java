package dev.tributary.component.source;

import dev.tributary.plan.Environment;
import dev.tributary.storage.StoredFile;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A source whose files hold sheets of cells. {@code init} looks at those to find the table, and then describes it with
 * the attributes of {@code excel-source}. It calls from one thread, on a record that has not been bound.
 */
public interface SheetSource {
    /** The file is open only until {@code look} returns. */
    <T> T open(StoredFile file, Environment environment, Function<Sheets, T> look);

    /** The cells of a file whose layout is not known yet, as text. */
    interface Sheets {
        /** Those of the visible sheets that have cells, in order. */
        List<String> names();

        /** Gives {@code reader} the rows of a sheet, or for null of the first, for as long as it returns true. */
        void read(@Nullable String sheet, Predicate<TopRow> reader);
    }
}
