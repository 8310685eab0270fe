package dev.tributary.spark;

import dev.tributary.plan.Distribution;
import dev.tributary.plan.Node;

/** Which of a component's nodes a stage runs. */
enum Half {
    WHOLE,
    FIRST,
    SECOND;

    Node of(Node whole) {
        if (this == WHOLE) {
            return whole;
        }
        Distribution.InStages stages = (Distribution.InStages) whole.distribution();
        return this == FIRST ? stages.first() : stages.second();
    }
}
