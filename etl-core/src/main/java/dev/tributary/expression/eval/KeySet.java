package dev.tributary.expression.eval;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** A fixed set of values, searched by their keys. Those that the collation finds equal count as one. */
public final class KeySet {
    private final UnaryOperator<Vector> encoder;
    private final Member[] sorted;

    private record Member(Vector keys, int row) {}

    public KeySet(Type type, Collation collation, List<Vector> values) {
        encoder = KeyEncoder.of(type, collation);
        Set<Member> members = new TreeSet<>((left, right) -> Keys.compare(left.keys, left.row, right.keys, right.row));
        for (Vector some : values) {
            Vector keys = encode(some);
            for (int row = 0; row < keys.size(); row++) {
                members.add(new Member(keys, row));
            }
        }
        sorted = members.toArray(Member[]::new);
    }

    public int size() {
        return sorted.length;
    }

    public Vector encode(Vector values) {
        return encoder.apply(values);
    }

    /** The rank of an encoded key in the set, or -1. */
    public int indexOf(Vector keys, int row) {
        for (int low = 0, high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            int sign = Keys.compare(keys, row, sorted[middle].keys, sorted[middle].row);
            if (sign == 0) {
                return middle;
            }
            low = sign > 0 ? middle + 1 : low;
            high = sign > 0 ? high : middle;
        }
        return -1;
    }
}
