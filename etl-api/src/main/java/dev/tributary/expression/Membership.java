package dev.tributary.expression;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeySet;
import dev.tributary.data.key.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code x in (a, b)}, as in SQL. The constants of the list are sorted once and searched, so a long list is cheap. */
final class Membership extends Term {
    private final KeySet listed;
    private final List<Term> varying = new ArrayList<>();

    private final boolean listsNull;

    /** The value and then the list, all of one type. */
    Membership(List<Term> operands, Collation collation) {
        super(Type.BOOLEAN, operands);
        List<Vector> constants = new ArrayList<>();
        boolean anyNull = false;
        for (Term item : operands.subList(1, operands.size())) {
            if (item instanceof Constant constant) {
                constants.add(constant.one);
                anyNull |= constant.one.isNull(0);
            } else {
                varying.add(item);
            }
        }
        listed = new KeySet(operands.get(0).type, collation, constants);
        listsNull = anyNull;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector values = operand(0, rows);
        Vector keys = listed.encode(values);
        long[] found = new long[rows.size()];
        boolean[] nulls = new boolean[found.length];
        Arrays.setAll(found, row -> listed.indexOf(keys, row) >= 0 ? 1 : 0);
        for (Term item : varying) {
            Vector others = item.evaluate(rows);
            Vector otherKeys = listed.encode(others);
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
}
