package dev.tributary.jdbc.replicate.copy;

import dev.tributary.jdbc.dialect.Catalogue.ForeignKey;
import dev.tributary.jdbc.replicate.plan.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Orders tables so that parents come before their children, by the target's foreign keys. A reference that cannot be
 * served so, as in a cycle, is first written with a stand-in: NULL, or the row itself. Where neither will do, the
 * database is asked to check it at the commit.
 */
final class LoadOrder {
    private record Reference(TableLoad child, ForeignKey key, TableLoad parent) {}

    private final List<TableLoad> parentsFirst = new ArrayList<>();
    private boolean needsDeferring;

    LoadOrder(List<TableLoad> tables, Side target) {
        List<Reference> unmet = new ArrayList<>();
        for (TableLoad parent : tables) {
            for (ForeignKey key : parent.references()) {
                tables.stream()
                        .filter(child -> child.holds(key))
                        .forEach(child -> unmet.add(new Reference(child, key, parent)));
            }
        }
        for (Reference own : unmet) {
            if (own.child.equals(own.parent) && !target.rules().checksKeysPerStatement()) {
                putOff(own, target);
            } else if (own.child.equals(own.parent)) {
                own.child.writeInOneStatement();
            }
        }
        unmet.removeIf(reference -> reference.child.equals(reference.parent));
        List<TableLoad> left = new ArrayList<>(tables);
        while (!left.isEmpty()) {
            Set<TableLoad> waiting =
                    new HashSet<>(unmet.stream().map(Reference::child).toList());
            List<TableLoad> ready =
                    left.stream().filter(table -> !waiting.contains(table)).toList();
            if (ready.isEmpty()) {
                Reference weakest = weakestInACycle(unmet);
                putOff(weakest, target);
                unmet.remove(weakest);
            }
            parentsFirst.addAll(ready);
            left.removeAll(ready);
            unmet.removeIf(reference -> ready.contains(reference.parent));
        }
    }

    /** Every table that is left waits for another, so following those leads round. */
    private static Reference weakestInACycle(List<Reference> unmet) {
        List<Reference> path = new ArrayList<>();
        Reference next = unmet.get(0);
        while (!path.contains(next)) {
            path.add(next);
            TableLoad parent = next.parent;
            next = unmet.stream()
                    .filter(reference -> reference.child.equals(parent))
                    .findFirst()
                    .orElseThrow();
        }
        return path.subList(path.indexOf(next), path.size()).stream()
                .filter(reference -> !nullableOf(reference).isEmpty())
                .findFirst()
                .orElse(next);
    }

    private static List<String> nullableOf(Reference reference) {
        return reference.key.columns().stream()
                .filter(reference.child::takesNull)
                .toList();
    }

    private void putOff(Reference reference, Side target) {
        List<String> nullable = nullableOf(reference);
        nullable.forEach(column -> reference.child.standIn(column, "NULL"));
        if (nullable.isEmpty() && reference.child.equals(reference.parent)) {
            ForeignKey key = reference.key;
            for (int at = 0; at < key.columns().size(); at++) {
                if (!key.columns().get(at).equals(key.parentColumns().get(at))) {
                    reference.child.standIn(
                            key.columns().get(at),
                            "s." + target.dialect().quote(key.parentColumns().get(at)));
                }
            }
        } else if (nullable.isEmpty()) {
            needsDeferring = true;
        }
    }

    List<TableLoad> parentsFirst() {
        return parentsFirst;
    }

    List<TableLoad> childrenFirst() {
        List<TableLoad> reversed = new ArrayList<>(parentsFirst);
        Collections.reverse(reversed);
        return reversed;
    }

    boolean needsDeferring() {
        return needsDeferring;
    }
}
