package dev.tributary.jdbc.replicate.log;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.state.State;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * How far a target has followed the log.
 *
 * @param slot also the publication's name
 * @param target a digest of the target's identity, which tells a copy of the target from the original
 * @param origin the cluster, its timeline and the publication, without all of which the position means nothing
 * @param position the target has every transaction that committed before it
 * @param formerSlot the slot of the target that this one was copied or moved from, until that shows which; or ""
 */
record Checkpoint(String slot, String target, String origin, String position, String formerSlot) {
    private static final String SLOT = "tributary_[0-9a-f]{32}";

    static Optional<Checkpoint> of(State state) {
        if (state.values().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Checkpoint(
                value(state, "slot", SLOT),
                value(state, "target", "[0-9a-f]{32}"),
                value(state, "origin", ".+"),
                value(state, "position", "[0-9A-F]{1,8}/[0-9A-F]{1,8}"),
                value(state, "former-slot", "(" + SLOT + ")?")));
    }

    private static String value(State state, String name, String pattern) {
        String value = state.values().getOrDefault(name, "");
        if (!value.matches(pattern)) {
            throw state.damaged("its " + name + " cannot be read");
        }
        return value;
    }

    void store(State state) {
        Map<String, String> values = new HashMap<>(Map.of(
                "slot", slot, "target", target, "origin", origin, "position", position, "former-slot", formerSlot));
        values.put(
                State.CLEAN_UP,
                "Unless it is handed on, run this on the source, or the log piles up: "
                        + ReplicationSlot.sqlToRetire(slot));
        state.put(values);
    }

    /** The state's data has a line for each table that the target has: its shape's digest, and its parts' memberships. */
    static Map<String, Set<String>> tablesOf(State state) {
        try {
            Map<String, Set<String>> tables = new HashMap<>();
            new String(state.data().readAllBytes(), US_ASCII).lines().forEach(line -> {
                List<String> words = Arrays.asList(line.split(" ", -1));
                tables.put(words.get(0), Set.copyOf(words.subList(1, words.size())));
            });
            return tables;
        } catch (IOException failure) {
            throw RunFailure.cannot("read the state " + state.name(), failure);
        }
    }

    static void storeTables(Map<String, Set<String>> tables, State state) {
        StringBuilder lines = new StringBuilder();
        new TreeMap<>(tables)
                .forEach((shape, parts) -> lines.append(
                        parts.stream().sorted().map(part -> " " + part).collect(Collectors.joining("", shape, "\n"))));
        try {
            state.replaceData().write(lines.toString().getBytes(US_ASCII));
        } catch (IOException failure) {
            throw RunFailure.cannot("write the state " + state.name(), failure);
        }
    }

    static String digest(String... parts) {
        return UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8))
                .toString()
                .replace("-", "");
    }
}
