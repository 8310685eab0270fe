package dev.tributary.expression;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.Keys;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code x in (a, b)}, as in SQL. The constants of the list are sorted once and searched, so a long list is cheap. */
final class Membership extends Term {
    private final KeyEncoder encoder;
    private final List<Term> varying = new ArrayList<>();
    private final Vector[] sorted;
    private final boolean listsNull;

    /** The value and then the list, all of one type. */
    Membership(List<Term> operands, Collation collation) {
        super(Type.BOOLEAN, operands);
        Schema one = new Schema(List.of(new Column("value", operands.get(0).type)));
        encoder = new KeyEncoder(one, new Ordering(List.of(Ordering.Key.of(one, 0, false, collation))));
        List<Vector> keys = new ArrayList<>();
        boolean anyNull = false;
        for (Term item : operands.subList(1, operands.size())) {
            if (item instanceof Constant constant) {
                keys.add(encode(constant.one));
                anyNull |= constant.one.isNull(0);
            } else {
                varying.add(item);
            }
        }
        keys.sort((first, second) -> Keys.compare(first, 0, second, 0));
        sorted = keys.toArray(Vector[]::new);
        listsNull = anyNull;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector values = operand(0, rows);
        Vector keys = encode(values);
        long[] found = new long[rows.size()];
        boolean[] nulls = new boolean[found.length];
        Arrays.setAll(found, row -> isListed(keys, row) ? 1 : 0);
        for (Term item : varying) {
            Vector others = item.evaluate(rows);
            Vector otherKeys = encode(others);
            for (int row = 0; row < found.length; row++) {
                found[row] |= Keys.compare(keys, row, otherKeys, row) == 0 ? 1 : 0;
                nulls[row] |= others.isNull(row);
            }
        }
        for (int row = 0; row < found.length; row++) {
            nulls[row] = values.isNull(row) || (found[row] == 0 && (listsNull || nulls[row]));
            found[row] = nulls[row] ? 0 : found[row];
        }
        return new Vector(found.length, found, nulls);
    }

    private boolean isListed(Vector keys, int row) {
        for (int low = 0, high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            int sign = Keys.compare(keys, row, sorted[middle], 0);
            if (sign == 0) {
                return true;
            }
            low = sign > 0 ? middle + 1 : low;
            high = sign > 0 ? high : middle;
        }
        return false;
    }

    private Vector encode(Vector values) {
        return encoder.encode(new Batch(values.size(), values));
    }
}
