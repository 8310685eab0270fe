package dev.tributary.runtime.commit;

import dev.tributary.spec.Internal;
import dev.tributary.storage.FileStatus;
import dev.tributary.storage.StoredFile;
import dev.tributary.storage.Upload;
import org.jspecify.annotations.Nullable;

/**
 * An output that only waits to be put in place.
 *
 * @param basis the target as it was, if the output is made from it
 */
@Internal
public record PreparedFile(
        StoredFile target, Upload upload, @Nullable FileStatus basis) {}
