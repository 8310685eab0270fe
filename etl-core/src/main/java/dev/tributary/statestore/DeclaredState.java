package dev.tributary.statestore;

import dev.tributary.binding.ElementBinder;
import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.State;
import dev.tributary.state.StateKind;
import dev.tributary.state.StateSlot;
import dev.tributary.state.StateStore;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** An element that remembers something, as it was bound once. */
final class DeclaredState implements StateSlot {
    final StateKind kind;
    final ElementBinder binder;
    final String packageName;
    final String givenName;

    /** Tells it from another of the package that has the same name. */
    final String qualifier;

    private final RunStates run;
    private final String reads;
    private final List<String> writes;

    DeclaredState(StateKind kind, String reads, ElementBinder binder, RunStates run) {
        this.kind = kind;
        this.binder = binder;
        this.run = run;
        this.reads = storable(reads);
        writes = Destinations.named(binder.outline().element()).stream()
                .map(this::storable)
                .toList();
        packageName = StateNames.packageOf(binder.element());
        givenName = binder.element()
                .attributes()
                .getOrDefault("name", binder.element().name());
        qualifier = binder.isComponent()
                ? binder.outline().element().attributes().getOrDefault("name", writes.isEmpty() ? "" : writes.get(0))
                : this.reads;
    }

    /** Short, and without secrets. The checksum keeps apart texts that would then look alike. */
    private String storable(String text) {
        Secrets secrets = binder.environment().session().secrets();
        String hidden = secrets.hide(text);
        String cut = hidden.substring(0, Math.min(hidden.length(), StateStore.LONGEST_NAME));
        return cut.equals(text) ? text : cut + "~" + StateNames.checksum(text);
    }

    String name() {
        return run.hasNamesake(this) ? givenName + "@" + qualifier : givenName;
    }

    /** A data flow's rows commit in each. A loop or a package commits on its own, so one will do. */
    List<DatabaseConnection.Handle> databases(ElementBinder through) {
        List<DatabaseConnection.Handle> all = Destinations.databases(through);
        return binder.outline().element().name().equals("dataflow") || all.isEmpty() ? all : all.subList(0, 1);
    }

    List<StateStore> stores(Transaction transaction, ElementBinder through) {
        if (!run.isReal) {
            return List.of();
        }
        List<StateStore> tables = databases(through).stream()
                .map(database -> database.state(transaction))
                .toList();
        if (through.isRunning()) {
            tables.forEach(StateStore::prepareToWrite);
        }
        return tables.isEmpty() ? List.of(files(transaction)) : tables;
    }

    StateStore files(Transaction transaction) {
        return new FileStateStore(run.folder(), binder.environment().folder(), transaction);
    }

    StateHead.Owner owner(String instance) {
        String pass = binder.bookmark().passes().replaceAll(", pass [\\d,]+", "");
        return new StateHead.Owner(kind.name(), packageName, name(), instance, reads, writes, storable(pass));
    }

    StateStore.Key keyOf(StateHead.Owner owner) {
        return run.folder().key(owner.packageName(), owner.name());
    }

    /** With no check, and not to be saved unless the caller does it. */
    OpenState read(StateHead.Owner owner, List<StateStore> stores, Transaction transaction) {
        StateStore.Key key = keyOf(owner);
        return transaction.enlist(
                List.of(key, stores.stream().map(store -> store.describe(key)).toList()),
                OpenState.class,
                () -> new OpenState(
                        key,
                        owner,
                        stores,
                        binder.environment().session().limits().tempDirectory()));
    }

    @Override
    public State open(Transaction transaction, String instance) {
        OpenState state = read(owner(storable(instance)), stores(transaction, binder), transaction);
        if (binder.isComponent()) {
            transaction.markIncremental();
        }
        if (run.isReal && state.markOpened()) {
            requireOwn(state);
            run.firstLoads.opened(this, state, transaction);
            transaction.afterLastRow(() -> {
                if (state.isChanged()) {
                    transaction.markStateMoved();
                }
                // Even with nothing to remember, since its absence would look like a loss.
                if (state.isChanged() || state.head == null) {
                    state.save();
                }
            });
        }
        return state;
    }

    private void requireOwn(OpenState state) {
        if (state.copiesDiffer()) {
            throw RunFailure.other("its databases disagree on what they have been given: "
                    + String.join("; ", state.copies())
                    + ". Two databases cannot commit together, so bring their rows into line, and say where to go on with "
                    + command("--set", state.name() + "=VALUE")
                    + " or --reset. A data flow for each database avoids this.");
        }
        if (state.head == null) {
            return;
        }
        StateHead.Owner stored = state.head.owner();
        if (!stored.kind().equals(kind.name())) {
            throw RunFailure.other("the state of " + state.name() + " in " + state.describe() + " is of the kind \""
                    + stored.kind() + "\", not \"" + kind.name()
                    + "\". Give the element another name, or begin again with "
                    + command("--reset", state.name()) + ".");
        }
        List<String> before = tablesIn(stored.writes());
        List<String> now = tablesIn(writes);
        if (binder.isComponent() && !before.isEmpty() && !now.isEmpty() && Collections.disjoint(before, now)) {
            throw RunFailure.other("the state of " + state.name() + " in " + state.describe()
                    + " counts rows that went to "
                    + Wording.list(before) + ", so " + Wording.list(now)
                    + " would not get those. To load them all, run "
                    + command("--reset", state.name()) + "; to go on from there, --rename " + state.name() + "="
                    + state.name() + ". If the state is another project's, give this source or package another name.");
        }
    }

    private static List<String> tablesIn(List<String> destinations) {
        return destinations.stream()
                .filter(name -> name.startsWith(Destinations.TABLE))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** What to type, with quotes where a shell needs them. */
    String command(String option, String value) {
        String env = run.folder().env();
        return "\"etl state " + (env == null ? "" : "--env " + env + " ") + forShell(packageName) + " " + option + " "
                + forShell(value) + "\"";
    }

    private static String forShell(String word) {
        return word.matches("[\\w./:@=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    boolean isSameElement(DeclaredState other) {
        return binder.position().equals(other.binder.position());
    }
}
