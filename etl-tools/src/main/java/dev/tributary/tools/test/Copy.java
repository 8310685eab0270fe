package dev.tributary.tools.test;

import dev.tributary.binding.ElementBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Unexpanded;
import dev.tributary.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

@Doc("Files of the project, of which the package finds copies.")
@Element("copy")
public record Copy(
        Position position,

        @Doc("A file or a glob, from the project's base folder.")
        Unexpanded from,

        @Doc("Where the package finds it; a folder ends with `/`. By default, at the same path.") @Nullable
        Unexpanded to) {

    /** Returns the files that were copied. */
    List<StoredFile> write(BaseFolder project, ElementBinder binder) {
        List<StoredFile> files =
                new Glob(FilePath.parse(binder.scope().expand(from.text())), project).findExisting(null);
        String place = to == null ? null : binder.scope().expand(to.text()).text();
        if (files.isEmpty()) {
            throw new Mistake(
                    "there is no file " + from.text() + ". Check the path, which starts at the project's base folder.");
        }
        if (place != null && !place.endsWith("/") && files.size() > 1) {
            throw new Mistake(from.text() + " matches several files. End to with / to put them in a folder.");
        }
        for (StoredFile file : files) {
            String path = place == null ? file.shown() : place + (place.endsWith("/") ? file.name() : "");
            Path copy = binder.resolve(FilePath.parse(Expanded.of(path)));
            try {
                FileUtils.copyInputStreamToFile(file.open(), copy.toFile());
            } catch (IOException failure) {
                throw RunFailure.cannot("copy " + file.shown(), failure);
            }
        }
        return files;
    }
}
