package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.KeyEncoder;
import dev.tributary.runtime.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A lane for the plain measures and one for each distinct argument. All have the same groups, and are read abreast. */
final class Lanes implements AutoCloseable {
    private final List<Lane> lanes = new ArrayList<>();
    private final Batch[] unread;
    private final int firstWidth;

    Lanes(Grouping plain, List<DistinctFold.Plan> distinct, Resources resources) {
        firstWidth = DenseTable.suits(plain) ? 0 : Keyed.WIDTH;
        TableFold groups = new TableFold(plain, resources);
        lanes.add(groups);
        distinct.forEach(plan -> lanes.add(new DistinctFold(plan, resources, groups::isWhole)));
        unread = new Batch[lanes.size()];
        Arrays.fill(unread, new Batch(0));
    }

    /** Gives what {@link #add} needs beside the rows: the keys of each lane in turn. Safe for any thread. */
    static UnaryOperator<Batch> encoder(Grouping plain, List<DistinctFold.Plan> distinct) {
        KeyEncoder ofGroups = plain.encoder();
        List<KeyEncoder> ofPairs =
                distinct.stream().map(plan -> plan.pairs().encoder()).toList();
        return rows -> {
            Batch keys = DenseTable.suits(plain) ? new Batch(rows.size()) : Keyed.encode(rows, ofGroups);
            for (int lane = 0; lane < ofPairs.size(); lane++) {
                keys = keys.plus(Keyed.encode(rows.select(distinct.get(lane).columns()), ofPairs.get(lane)));
            }
            return keys;
        };
    }

    void add(Batch rows, Batch keys) {
        for (int lane = 0, from = 0, to = firstWidth; lane < lanes.size() && rows.size() > 0; lane++) {
            lanes.get(lane).add(new Keyed(rows, keys.select(from, to)));
            from = to;
            to += Keyed.WIDTH;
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
