package dev.tributary.component.check;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.expression.Formula;
import dev.tributary.expression.check.Context;
import dev.tributary.expression.eval.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** An assert's condition, and the words for a row or a group that breaks it. Safe for any thread. */
final class Rule {
    private final Expression condition;
    private final Schema schema;
    private final int[] shown;
    private final String lead;

    /** A message shows the first {@code keys} columns, and those that the formula reads. */
    Rule(Assert element, Formula formula, Context context, int keys) {
        condition = formula.bindCondition(context);
        schema = context.columns();
        shown = IntStream.concat(IntStream.range(0, keys), Arrays.stream(formula.columnsIn(schema)))
                .distinct()
                .toArray();
        String message = element.message();
        lead = (message == null ? "" : message.strip().replaceFirst("\\.$", "") + ": ") + "`"
                + element.that().toString().replaceAll("\\s+", " ") + "` is ";
    }

    /** One for each row for which it is not true, in row order. */
    List<RowFault> breaches(Batch rows) {
        List<RowFault> faults = new ArrayList<>();
        Vector truths = condition.evaluate(rows, RowFault.WHOLE_ROW, faults);
        BitSet failed = new BitSet();
        faults.forEach(fault -> failed.set(fault.row()));
        for (int row = 0; row < rows.size(); row++) {
            if (truths.getLong(row) == 0 && !failed.get(row)) {
                String outcome = truths.isNull(row) ? "NULL" : "false";
                String values = shown.length == 0 ? "" : " for " + TextFormatter.describe(schema, shown, rows, row);
                faults.add(new RowFault(row, RowFault.WHOLE_ROW, ErrorCode.ASSERTION, lead + outcome + values, null));
            }
        }
        faults.sort(Comparator.comparingInt(RowFault::row));
        return faults;
    }

    /** Stops the run at the first breach. */
    void require(Batch rows) {
        List<RowFault> breaches = breaches(rows);
        if (!breaches.isEmpty()) {
            throw RunFailure.data(null, breaches.get(0).message() + ". Correct the data, or the rule.");
        }
    }
}
