package dev.tributary.task.file;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Task;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.storage.StoredFile;
import java.io.IOException;

@Doc("Makes a folder and its parents, unless it is there.")
@Element("create-folder")
public record CreateFolder(
        @Doc("The folder. Nothing happens if it exists.") FilePath path) implements Task {
    @Override
    public Action bind(Binder binder) {
        return session -> {
            try {
                StoredFile folder = binder.locate(path);
                folder.storage().createFolder(folder.path());
            } catch (IOException failure) {
                throw RunFailure.cannot("create " + path, failure);
            }
        };
    }

    @Override
    public boolean isSafeToRepeat() {
        return true;
    }
}
