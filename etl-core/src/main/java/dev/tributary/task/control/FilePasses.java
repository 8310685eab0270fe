package dev.tributary.task.control;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.Bookmark;
import dev.tributary.binding.ElementBinder;
import dev.tributary.journal.LoopJournal;
import dev.tributary.runtime.Session;
import dev.tributary.storage.StoredFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The passes of a {@link FileLoop} that are still to come. */
final class FilePasses implements Bookmark.Loop {
    private final FileLoop loop;
    private final @Nullable LoopJournal journal;
    private final Supplier<@Nullable StoredFile> coming;
    private final boolean isGuarded;
    private @Nullable StoredFile file;
    private @Nullable String note;

    FilePasses(FileLoop loop, ElementBinder binder, Session session) {
        this.loop = loop;
        journal = binder.bookmark().loopJournal();
        isGuarded = loop.remembers() || FileLoop.putsFilesAway(binder.outline());
        Supplier<@Nullable List<@Nullable String>> recalled = journal == null ? null : journal.recallList(List.of());
        if (recalled != null) {
            coming = () -> {
                List<@Nullable String> item = recalled.get();
                return item == null ? null : binder.environment().folder().locate(requireNonNull(item.get(0)));
            };
            return;
        }
        Deque<StoredFile> files = new ArrayDeque<>(loop.list(session));
        if (journal != null) {
            journal.list(files.stream().map(StoredFile::shown).toList());
        }
        coming = files::poll;
    }

    @Override
    public @Nullable String next(Session session) {
        file = coming.get();
        note = null;
        if (file == null) {
            return null;
        }
        loop.enter(file, session);
        return file.shown();
    }

    @Override
    public boolean begin(Session session) {
        StoredFile present = requireNonNull(file);
        if (note == null) {
            note = journal == null
                    ? loop.note(present)
                    : journal.beginFile(present, isGuarded, () -> loop.note(present));
        }
        if (note == null) {
            session.log()
                    .warning("warning: " + present
                            + " has gone since the unfinished run listed it, and is passed over.");
        }
        return note != null;
    }

    @Override
    public void end(Session session, boolean succeeded) {
        loop.ended(session, requireNonNull(file), requireNonNull(note), succeeded);
    }
}
