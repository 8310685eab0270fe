package dev.tributary.component.source;

import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import org.jspecify.annotations.Nullable;

/** The attributes of sources whose files are laid out in lines or rows. */
public record TableOptions(
        @Doc("The lines to pass over at the top. The header, if there is one, must come next.") @Nullable
        Integer skip,

        @Doc("The rows to drop at the end, not counting blank ones after them.") @Default("0")
        int skipLast,

        @Doc("Whether a row with no values is skipped and counted, or kept as NULLs.") @Default("skip")
        EmptyRows emptyRows) {

    public static final String SKIPPED = "empty rows skipped";

    public enum EmptyRows {
        SKIP,
        KEEP
    }

    public boolean keepsEmptyRows() {
        return emptyRows == EmptyRows.KEEP;
    }
}
