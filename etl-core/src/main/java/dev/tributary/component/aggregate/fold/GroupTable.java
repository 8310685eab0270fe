package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;

/** Groups, and a way to find the one that a row belongs to. */
abstract class GroupTable {
    final States states = new States();
    final Groups groups;

    /** Each group begins with {@code ownWords} for the table's own use. */
    GroupTable(Grouping grouping, int ownWords) {
        states.claim(ownWords);
        groups = new Groups(grouping, states);
    }

    abstract void makeRoom(Batch rows);

    /** Finds or opens the group of each row in a range of at most {@link Groups#STEP}. */
    abstract void find(Keyed keyed, int from, int to, int[] found);

    /** The groups at some places in the table's own order. No rows may be added afterwards. */
    int[] groupsAt(int from, int to) {
        return Groups.range(from, to);
    }

    final void add(Keyed keyed) {
        Batch rows = keyed.rows();
        makeRoom(rows);
        int[] found = new int[rows.size()];
        for (int from = 0; from < found.length; from += Groups.STEP) {
            int to = Math.min(found.length, from + Groups.STEP);
            find(keyed, from, to, found);
            groups.add(found, rows, from, to);
        }
    }
}
