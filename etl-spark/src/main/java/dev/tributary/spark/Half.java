package dev.tributary.spark;

import dev.tributary.component.sort.Sort;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;

/** Which of a component's nodes a stage runs. */
enum Half {
    WHOLE,
    FIRST,
    SECOND;

    Node of(Node whole) {
        if (this == WHOLE) {
            return whole;
        }
        if (whole.distribution() instanceof Distribution.ThenSorted source) {
            Port rows = Distribution.InStages.between(whole.outputs().get(0).schema());
            return this == FIRST
                    ? source.unsorted()
                    : Sort.node(rows, source.order(), Columns.parse(Columns.ALL).resolve(rows.schema()), false);
        }
        Distribution.InStages stages = (Distribution.InStages) whole.distribution();
        return this == FIRST ? stages.first() : stages.second();
    }
}
