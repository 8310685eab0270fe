package dev.tributary.statestore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.BaseFolder;
import dev.tributary.runtime.commit.Resource;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.StateStore;
import dev.tributary.storage.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * State in the state folder, a file for each entry, staged like any output. A file's lines are its key, and then for each
 * commit the parts that it added and a head. The last head counts.
 */
record FileStateStore(StateFolder folder, BaseFolder base, Transaction transaction) implements StateStore {
    private static final String SUFFIX = ".state";

    private StoredFile fileOf(Key key) {
        return base.locate(folder.shown()
                .resolve(StateNames.fileName(key.packageName()))
                .resolve(StateNames.fileName(key.name()) + SUFFIX)
                .toString());
    }

    private static String lineOf(Key key) {
        return key.environment() + " " + key.packageName() + " " + key.name();
    }

    @Override
    public String describe(Key key) {
        return fileOf(key).shown();
    }

    @Override
    public Map<Key, String> heads(String environment) {
        Map<Key, String> heads = new HashMap<>();
        try (Stream<Path> files = Files.isDirectory(folder.path()) ? Files.walk(folder.path(), 2) : Stream.empty()) {
            for (Path path :
                    files.filter(file -> file.toString().endsWith(SUFFIX)).toList()) {
                StoredFile file = base.locate(path.toString());
                String[] key = firstLine(file).split(" ", -1);
                if (key.length == 3 && key[0].equals(environment)) {
                    heads.put(new Key(key[0], key[1], key[2]), lastLine(file));
                }
            }
        } catch (UncheckedIOException failure) {
            throw RunFailure.cannot("list " + folder.shown(), Objects.requireNonNull(failure.getCause()));
        } catch (IOException failure) {
            throw RunFailure.cannot("list " + folder.shown(), failure);
        }
        return heads;
    }

    @Override
    public @Nullable String head(Key key) {
        return headIn(transaction.latest(fileOf(key)), key);
    }

    private @Nullable String headIn(StoredFile file, Key key) {
        if (!file.status().exists()) {
            return null;
        }
        String head = lastLine(file);
        // A head that is not sound has more to say, such as that its format is newer.
        if (StateHead.isSound(head) && !firstLine(file).equals(lineOf(key))) {
            throw StateHead.damaged(describe(key), "it is another element's");
        }
        return head;
    }

    private static String firstLine(StoredFile file) {
        return text(file, 0, 4 * LONGEST_NAME).lines().findFirst().orElse("");
    }

    private static String lastLine(StoredFile file) {
        String end = text(file, Math.max(0, file.status().size() - LONGEST_LINE - 2), LONGEST_LINE + 2)
                .stripTrailing();
        return end.substring(end.lastIndexOf('\n') + 1);
    }

    private static String text(StoredFile file, long from, int most) {
        try (InputStream bytes = file.open(from)) {
            return new String(bytes.readNBytes(most), ISO_8859_1);
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
    }

    @Override
    public void readParts(Key key, Consumer<String> reader) {
        StoredFile file = transaction.latest(fileOf(key));
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(file.open(), ISO_8859_1), 1 << 16)) {
            lines.readLine();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isEmpty() && !line.startsWith("{")) {
                    reader.accept(line);
                }
            }
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
    }

    @Override
    public void write(Key key, @Nullable String expected, String head, int keptParts, Iterator<String> parts) {
        folder.create();
        StagedFile file = transaction.write(fileOf(key), StagedFile.Mode.REVISE);
        if (!Objects.equals(expected, headIn(file.previous(), key))) {
            throw RunFailure.other("another run has changed " + describe(key) + " meanwhile. Run again.");
        }
        try {
            if (keptParts > 0) {
                file.keepPrevious();
            }
        } catch (IOException failure) {
            throw file.previous().cannotRead(failure);
        }
        // Each line begins with a line end, so that none depends on how the file was last saved.
        file.write((keptParts > 0 ? "" : lineOf(key)).getBytes(ISO_8859_1));
        parts.forEachRemaining(part -> file.write(("\n" + part).getBytes(ISO_8859_1)));
        file.write(("\n" + head).getBytes(ISO_8859_1));
    }

    @Override
    public void delete(Key key) {
        transaction.enlist(key, Removal.class, () -> new Removal(fileOf(key)));
    }

    /** It comes last, so that a kill leaves an entry too many rather than one too few. */
    private record Removal(StoredFile file) implements Resource {
        @Override
        public Turn turn() {
            return Turn.VARIABLE;
        }

        @Override
        public String describe() {
            return file.shown();
        }

        @Override
        public void prepare() {}

        @Override
        public void commit() {
            try {
                file.storage().delete(file.path());
            } catch (IOException failure) {
                throw RunFailure.cannot("delete " + file, failure);
            }
        }

        @Override
        public void close() {}
    }
}
