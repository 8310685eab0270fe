package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.runtime.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lane for the plain measures and one for each distinct argument. All have the same groups, and are read abreast. */
final class Lanes implements AutoCloseable {
    private final List<Lane> lanes = new ArrayList<>();
    private final Batch[] unread;
    private final TableFold groups;

    Lanes(Grouping plain, List<DistinctFold.Plan> distinct, Resources resources) {
        groups = new TableFold(plain, resources);
        lanes.add(groups);
        distinct.forEach(plan -> lanes.add(new DistinctFold(plan, resources, groups::isWhole)));
        unread = new Batch[lanes.size()];
        Arrays.fill(unread, new Batch(0));
    }

    /** Whether the first lane needs no keys so far. */
    boolean isDense() {
        return groups.isDense();
    }

    /** {@code keys} has those of each lane in turn, but may lack the first lane's. */
    void add(Batch rows, Batch keys) {
        for (int lane = 0; lane < lanes.size() && rows.size() > 0; lane++) {
            int end = keys.width() - (lanes.size() - 1 - lane) * Keyed.WIDTH;
            lanes.get(lane).add(new Keyed(rows, keys.select(Math.max(0, end - Keyed.WIDTH), end)));
        }
    }

    /** The columns of each lane in turn, perhaps with no rows; null at the end. */
    @Nullable
    Batch next() {
        int count = Integer.MAX_VALUE;
        for (int lane = 0; lane < unread.length; lane++) {
            if (unread[lane].size() == 0) {
                Batch next = lanes.get(lane).next();
                if (next == null) {
                    return null;
                }
                unread[lane] = next;
            }
            count = Math.min(count, unread[lane].size());
        }
        Batch abreast = new Batch(count);
        for (int lane = 0; lane < unread.length && count > 0; lane++) {
            abreast = abreast.plus(unread[lane].slice(0, count));
            unread[lane] = unread[lane].slice(count, unread[lane].size());
        }
        return abreast;
    }

    @Override
    public void close() {
        lanes.forEach(Lane::close);
    }
}
