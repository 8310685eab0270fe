package dev.tributary.runtime.sort;

import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.SpillFile;
import org.jspecify.annotations.Nullable;

/** A run on disk. */
final class SpilledRun implements SortedRun {
    private final SpillFile file;
    private final long end;
    private long position;

    /** Writes what is left of {@code source} to the end of the file. */
    SpilledRun(SortedRun source, SpillFile file, Resources resources) {
        this.file = file;
        position = file.end();
        try (WorkAhead<RowBlock> loading = resources.workAhead()) {
            for (Loader loader = source.next(); loader != null; loader = source.next()) {
                loading.submit(loader.length(), loader.block(), file::append);
            }
            loading.drain(file::append);
        }
        end = file.end();
    }

    @Override
    public @Nullable Loader next() {
        if (position == end) {
            return null;
        }
        SpillFile.Extent extent = file.extentAt(position);
        position = extent.end();
        return new Loader(extent.length(), () -> file.load(extent));
    }
}
