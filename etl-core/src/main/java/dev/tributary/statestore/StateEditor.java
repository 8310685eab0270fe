package dev.tributary.statestore;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.state.StateStore;
import dev.tributary.statestore.StoredEntries.Entry;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Shows and changes the state of packages that have been validated. A name that will not do is a {@link Mistake}. */
public final class StateEditor {
    private final RunStates run;
    private final Log log;
    private final List<DeclaredState> elements;

    public StateEditor(RunStates run, Log log) {
        this.run = run;
        this.log = log;
        Map<String, DeclaredState> distinct = new LinkedHashMap<>();
        run.declared.forEach(state -> distinct.putIfAbsent(fullName(state), state));
        elements = List.copyOf(distinct.values());
    }

    private static String fullName(DeclaredState state) {
        return state.packageName + ":" + state.name();
    }

    /** Returns whether all could be read. */
    public boolean show() {
        if (elements.isEmpty()) {
            log.info("Nothing here keeps state. It comes with cursor, once, keep and replicate.");
        }
        Map<String, String> leftBehind = new TreeMap<>();
        boolean isSound = true;
        for (DeclaredState element : elements) {
            try (StoredEntries stored = new StoredEntries(element)) {
                List<String> instances = stored.instances();
                if (instances.isEmpty()) {
                    log.info(fullName(element) + " has no state yet");
                }
                instances.forEach(instance -> show(element, stored.read(instance)));
                stored.all().stream()
                        .map(Entry::head)
                        .filter(head -> !run.isInUse(head.owner()))
                        .forEach(head -> leftBehind.merge(
                                head.owner().packageName() + ":" + head.owner().element(),
                                head.cleanUp(),
                                String::concat));
            } catch (RunFailure failure) {
                log.error(fullName(element) + ": " + failure.getMessage());
                isSound = false;
            }
        }
        leftBehind.forEach((name, cleanUp) -> log.info(name
                + " has state, but is in no package here. Unless it is another project's, hand it on with --rename, or remove it with --reset."
                + cleanUp));
        return isSound;
    }

    private void show(DeclaredState element, OpenState state) {
        String name = element.packageName + ":" + state.name();
        if (state.head == null) {
            throw RunFailure.other("its databases disagree: " + String.join("; ", state.copies()) + ".");
        }
        log.info(name + ", saved " + Instant.parse(state.head.saved()).truncatedTo(ChronoUnit.SECONDS) + " in "
                + state.describe());
        List<String> lines = isOfItsKind(state)
                ? element.kind.describe(state)
                : List.of("of another kind: " + state.head.owner().kind());
        lines.forEach(line -> log.info("  " + line));
    }

    private static boolean isOfItsKind(OpenState state) {
        return state.head == null || state.head.owner().kind().equals(state.owner.kind());
    }

    public void reset(String name) {
        StateSelector selector = new StateSelector(name);
        if (matching(selector).isEmpty() && removeLeftBehind(selector)) {
            return;
        }
        DeclaredState element = elementFor(selector);
        change(element, selector, true, state -> {
            if (isOfItsKind(state)) {
                element.kind.reset(state);
            } else {
                state.clear();
            }
            log.info(element.packageName + ":" + state.name() + " is reset, so the next run begins as a first one");
        });
    }

    public void set(String assignment) {
        StateSelector.Assignment given = StateSelector.assignment(assignment, "--set", "NAME=VALUE");
        DeclaredState element = elementFor(given.name());
        change(element, given.name(), false, state -> {
            if (!isOfItsKind(state)) {
                throw new Mistake("the state of " + state.name() + " is of another kind. Use --reset first.");
            }
            element.kind.set(state, given.value());
        });
    }

    private void change(DeclaredState element, StateSelector selector, boolean takesAll, Consumer<OpenState> change) {
        try (StoredEntries stored = new StoredEntries(element)) {
            stored.stores.forEach(StateStore::prepareToWrite);
            String named = String.valueOf(selector.instanceOf(element.packageName, element.name()));
            List<String> known = stored.instances();
            List<String> instances = named.isEmpty() && !known.isEmpty() ? known : List.of(named);
            if (instances.size() > 1 && !takesAll) {
                throw new Mistake(element.name() + " has state for " + Wording.list(instances) + ". Name one, as in "
                        + element.owner(instances.get(0)).name() + ".");
            }
            if (!known.isEmpty() && !known.containsAll(instances)) {
                log.warning(selector.text() + " had no state. " + element.name() + " has it for " + Wording.list(known)
                        + ".");
            }
            for (String instance : instances) {
                OpenState state = stored.read(instance);
                change.accept(state);
                state.save();
            }
            stored.transaction.commit();
        }
        if (Destinations.appends(element.binder.outline().element())) {
            log.warning(
                    "warning: rows that come again are appended to those that came before. Delete the earlier ones first.");
        }
    }

    private boolean removeLeftBehind(StateSelector selector) {
        boolean any = false;
        for (DeclaredState element : elements) {
            try (StoredEntries stored = new StoredEntries(element)) {
                for (Entry entry : stored.all()) {
                    StateHead.Owner owner = entry.head().owner();
                    if (selector.matches(owner) && !run.isInUse(owner)) {
                        entry.store().delete(entry.key());
                        log.info(owner.packageName() + ":" + owner.name() + " is removed."
                                + entry.head().cleanUp());
                        any = true;
                    }
                }
                stored.transaction.commit();
            }
        }
        return any;
    }

    public void rename(String assignment) {
        StateSelector.Assignment given = StateSelector.assignment(assignment, "--rename", "OLD=NEW");
        DeclaredState element = elementFor(new StateSelector(given.value()));
        try (StoredEntries stored = new StoredEntries(element)) {
            stored.stores.forEach(StateStore::prepareToWrite);
            List<Entry> old = stored.all().stream()
                    .filter(entry -> given.name().matches(entry.head().owner()))
                    .filter(entry -> entry.head().owner().isOfSameElement(element.owner(""))
                            || !run.isInUse(entry.head().owner()))
                    .toList();
            if (old.stream().map(entry -> entry.key().packageName()).distinct().count() != 1) {
                throw new Mistake((old.isEmpty() ? "no state" : "the state of several packages") + " called \""
                        + given.name().text() + "\" has been left behind. Name it as etl state lists it.");
            }
            old.forEach(entry -> handOn(entry, stored));
            stored.transaction.commit();
        }
    }

    private static void handOn(Entry entry, StoredEntries stored) {
        StateHead old = entry.head();
        OpenState to = stored.read(old.owner().instance());
        if (!old.owner().kind().equals(to.owner.kind())) {
            throw new Mistake(old.owner().name() + " has state of another kind than " + to.name() + " keeps.");
        }
        boolean stays = to.key.equals(entry.key()) && stored.stores.contains(entry.store());
        // With several databases, one copy is handed on to all.
        if (to.markOpened()) {
            if (!stays) {
                copy(stored.declared.read(old.owner(), List.of(entry.store()), stored.transaction), to);
            }
            to.save();
        }
        if (!stays) {
            entry.store().delete(entry.key());
        }
    }

    private static void copy(OpenState from, OpenState to) {
        if (to.head != null && (to.head.parts() > 0 || !to.values().isEmpty())) {
            throw new Mistake(to.name() + " has state of its own. To replace that, use --reset first.");
        }
        to.put(from.values());
        to.began.addAll(from.began);
        try {
            from.data().transferTo(to.replaceData());
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + from.describe(), failure);
        }
    }

    private List<DeclaredState> matching(StateSelector selector) {
        return elements.stream()
                .filter(element -> selector.instanceOf(element.packageName, element.name()) != null)
                .toList();
    }

    private DeclaredState elementFor(StateSelector selector) {
        List<DeclaredState> found = matching(selector);
        if (found.isEmpty()) {
            throw new Mistake("nothing called \"" + selector.text() + "\" keeps state. "
                    + Wording.suggest(
                            selector.text(),
                            elements.stream()
                                    .map(DeclaredState::name)
                                    .distinct()
                                    .toList()));
        }
        if (found.size() > 1) {
            throw new Mistake("several packages have a \"" + selector.text() + "\". Name one of "
                    + Wording.list(found.stream().map(StateEditor::fullName).toList()) + ".");
        }
        return found.get(0);
    }
}
