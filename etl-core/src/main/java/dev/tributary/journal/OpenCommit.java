package dev.tributary.journal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A commit that has been prepared, and is not yet known to be wholly done or wholly undone. */
final class OpenCommit {
    final String number;
    final String task;
    /** Its task's place and label. */
    final String shown;

    final boolean isGuarded;
    final List<WaitingFile> files = new ArrayList<>();
    /** By identity: whether each is given a receipt. */
    final Map<String, Boolean> databases = new LinkedHashMap<>();

    final List<Fact> consequences = new ArrayList<>();
    boolean isAsked;
    boolean isCommitted;
    boolean isTold;

    OpenCommit(Fact prepared) {
        number = prepared.subject();
        task = prepared.field(0);
        shown = prepared.field(1);
        isGuarded = Boolean.parseBoolean(prepared.field(2));
    }

    boolean mayMoveState() {
        return consequences.stream().anyMatch(fact -> fact.kind() == Fact.Kind.MOVED);
    }
}
