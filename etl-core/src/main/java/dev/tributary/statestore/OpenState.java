package dev.tributary.statestore;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.commit.Resource;
import dev.tributary.state.State;
import dev.tributary.state.StateStore;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry within one transaction, which closes it. It has the same copy in each of its stores, and in a test it has no
 * store at all.
 */
final class OpenState implements State, Resource.Passive {
    final StateStore.Key key;
    final StateHead.Owner owner;
    final List<StateStore> stores;

    /** Null if there is none, or if the copies differ. */
    final @Nullable StateHead head;

    final List<String> began = new ArrayList<>();

    private final List<@Nullable String> lines = new ArrayList<>();
    private final StateFolder folder;
    private final Path tempDirectory;
    private Map<String, String> values;
    private @Nullable StateData read;
    private @Nullable StateData written;
    private boolean keepsData = true;
    private boolean isOpened;

    OpenState(StateFolder folder, StateHead.Owner owner, List<StateStore> stores, Path tempDirectory) {
        this.folder = folder;
        key = folder.key(owner.packageName(), owner.name());
        this.owner = owner;
        this.stores = stores;
        this.tempDirectory = tempDirectory;
        StateHead found = null;
        for (StateStore store : stores) {
            String line = store.head(key);
            lines.add(line);
            found = line == null ? null : StateHead.parse(line, store.describe(key));
        }
        head = copiesDiffer() ? null : found;
        values = values();
        began.addAll(head == null ? List.of() : head.began());
    }

    /** True the first time. */
    boolean markOpened() {
        boolean isFirst = !isOpened;
        isOpened = true;
        return isFirst;
    }

    boolean copiesDiffer() {
        return lines.stream().anyMatch(line -> !Objects.equals(line, lines.get(0)));
    }

    /** Each store, with when its copy was saved. */
    List<String> copies() {
        List<String> copies = new ArrayList<>();
        for (int index = 0; index < stores.size(); index++) {
            String place = stores.get(index).describe(key);
            String line = lines.get(index);
            copies.add(place
                    + (line == null
                            ? " has none"
                            : " is of " + StateHead.parse(line, place).saved()));
        }
        return copies;
    }

    @Override
    public String name() {
        return owner.name();
    }

    @Override
    public String id() {
        return key.environment() + " " + key.packageName() + " " + key.name();
    }

    @Override
    public boolean isKept() {
        return !stores.isEmpty();
    }

    @Override
    public Map<String, String> values() {
        return head == null ? Map.of() : Collections.unmodifiableMap(head.values());
    }

    @Override
    public InputStream data() {
        if (read == null) {
            read = new StateData(tempDirectory);
            if (head != null && head.parts() > 0) {
                copyParts(head, read);
            }
        }
        return read.open();
    }

    private void copyParts(StateHead stored, StateData copy) {
        String[] digest = {""};
        try {
            stores.get(0).readParts(key, part -> {
                digest[0] = StateData.digest(digest[0], part);
                copy.addPart(part);
            });
        } catch (IllegalArgumentException notBase64) {
            throw damaged("a part of its data cannot be read");
        }
        if (!digest[0].equals(stored.digest())) {
            throw damaged("a part of its data is missing or changed");
        }
    }

    @Override
    public void put(Map<String, String> others) {
        values = Map.copyOf(others);
    }

    @Override
    public OutputStream replaceData() {
        if (written != null) {
            written.discard();
        }
        written = null;
        keepsData = false;
        return appendData();
    }

    @Override
    public OutputStream appendData() {
        written = written == null ? new StateData(tempDirectory) : written;
        return written;
    }

    @Override
    public void clear() {
        put(Map.of());
        replaceData();
    }

    @Override
    public String resetCommand() {
        return folder.command(owner.packageName(), "--reset", name());
    }

    @Override
    public String setCommand(String value) {
        return folder.command(owner.packageName(), "--set", name() + "=" + value);
    }

    @Override
    public RunFailure damaged(String why) {
        return StateHead.damaged(describe(), why);
    }

    boolean isChanged() {
        return !values.equals(values())
                || (written != null && written.partCount() > 0)
                || (!keepsData && head != null && head.parts() > 0);
    }

    /** Hands the entry to its stores, for their commit. */
    void save() {
        appendData();
        StateData added = requireNonNull(written);
        int kept = keepsData && head != null ? head.parts() : 0;
        String digest = kept > 0 ? requireNonNull(head).digest() : "";
        for (Iterator<String> parts = added.parts(); parts.hasNext(); ) {
            digest = StateData.digest(digest, parts.next());
        }
        String line = new StateHead(owner, began, Instant.now().toString(), kept + added.partCount(), digest, values)
                .toLine();
        if (line.length() > StateStore.LONGEST_LINE) {
            throw RunFailure.other(
                    "the values that " + name() + " remembers are too long to store. Shorten its names.");
        }
        for (int index = 0; index < stores.size(); index++) {
            stores.get(index).write(key, lines.get(index), line, kept, added.parts());
        }
    }

    @Override
    public String describe() {
        return stores.isEmpty() ? name() : stores.get(0).describe(key);
    }

    @Override
    public void close() {
        if (read != null) {
            read.discard();
        }
        if (written != null) {
            written.discard();
        }
    }
}
