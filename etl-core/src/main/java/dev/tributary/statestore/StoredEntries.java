package dev.tributary.statestore;

import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.StateStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What is stored for an element and beside it, as {@code etl state} sees it, in a transaction of its own. */
final class StoredEntries implements AutoCloseable {
    final Transaction transaction = new Transaction();
    final DeclaredState declared;
    final List<StateStore> stores;

    /** A sound entry, of any element. */
    record Entry(StateStore store, StateStore.Key key, StateHead head) {}

    StoredEntries(DeclaredState declared) {
        this.declared = declared;
        stores = declared.stores(transaction, declared.binder.within(null));
    }

    /** The element's own, in order. One that is damaged or newer is a failure. */
    List<String> instances() {
        StateStore.Key plain = declared.keyOf(declared.owner(""));
        TreeSet<String> instances = new TreeSet<>();
        for (StateStore store : stores) {
            store.heads(plain.environment()).forEach((key, line) -> {
                boolean seemsOwn = key.equals(plain) || key.name().startsWith(plain.name() + "[");
                if (key.packageName().equals(plain.packageName()) && (seemsOwn || StateHead.isSound(line))) {
                    StateHead.Owner owner =
                            StateHead.parse(line, store.describe(key)).owner();
                    if (owner.element().equals(declared.name())) {
                        instances.add(owner.instance());
                    }
                }
            });
        }
        // A file whose key is damaged is not listed.
        if (instances.isEmpty() && read("").head != null) {
            instances.add("");
        }
        return List.copyOf(instances);
    }

    /** All that are in the element's stores, or in the state folder. */
    List<Entry> all() {
        String environment = declared.keyOf(declared.owner("")).environment();
        List<Entry> entries = new ArrayList<>();
        for (StateStore store : Stream.concat(stores.stream(), Stream.of(declared.files(transaction)))
                .distinct()
                .toList()) {
            for (Map.Entry<StateStore.Key, String> one :
                    store.heads(environment).entrySet()) {
                if (StateHead.isSound(one.getValue())) {
                    entries.add(new Entry(
                            store, one.getKey(), StateHead.parse(one.getValue(), store.describe(one.getKey()))));
                }
            }
        }
        entries.sort(Comparator.comparing(entry -> entry.key.toString()));
        return entries;
    }

    OpenState read(String instance) {
        return declared.read(declared.owner(instance), stores, transaction);
    }

    @Override
    public void close() {
        transaction.close();
    }
}
