package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.ValueLimit;
import dev.tributary.jdbc.read.FaultRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Brings one column to the type of the table's, and finds the values that the database would round or cut. */
final class ColumnFit {
    private final int index;
    private final Type from;
    private final boolean key;
    private final Converter converter;
    private final List<ValueLimit> limits;
    private final TextFormatter formatter;
    private final String where;

    ColumnFit(int index, Type from, Target target, boolean key, List<ValueLimit> limits, TableRules rules) {
        this.index = index;
        this.from = from;
        this.key = key;
        converter = rules.dialect.converterTo(target.type(), TextStyle.of(null, null));
        this.limits = limits;
        formatter = TextFormatter.of(from);
        where = rules.table + " cannot take it: ";
    }

    Vector apply(Batch rows, List<RowFault> all) {
        Vector values = rows.column(index);
        List<RowFault> faults = new ArrayList<>();
        Vector fitted = converter.convert(values, from, index, faults);
        for (ValueLimit limit : limits) {
            fitted = check(limit, fitted, values, faults);
        }
        if (key) {
            // If it is NULL for not fitting, that fault comes first.
            FaultRows.addForNulls(fitted, index, "it is part of the key, but has no value", faults);
        }
        for (RowFault fault : faults) {
            // A destination has no locale to set.
            boolean needsLocale = fault.code() == ErrorCode.AMBIGUOUS;
            String advice = needsLocale ? ", so its source must declare its type and locale" : "";
            all.add(new RowFault(fault.row(), index, fault.code(), where + fault.message() + advice, null));
        }
        return fitted;
    }

    /** A value that fails becomes NULL, so that the next limit does not meet it. */
    private Vector check(ValueLimit limit, Vector fitted, Vector original, List<RowFault> faults) {
        int[] kept = null;
        for (int row = 0; row < fitted.size(); row++) {
            try {
                limit.check(fitted, row);
            } catch (BadValue fault) {
                String shown = original.isNull(row) ? "NULL" : formatter.toString(original, row);
                faults.add(RowFault.of(row, index, shown, fault));
                kept = kept == null ? IntStream.range(0, fitted.size()).toArray() : kept;
                kept[row] = -1;
            }
        }
        return kept == null ? fitted : fitted.gather(kept, kept.length);
    }
}
