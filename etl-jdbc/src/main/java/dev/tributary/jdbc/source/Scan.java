package dev.tributary.jdbc.source;

import dev.tributary.component.source.SourcePlan;
import dev.tributary.jdbc.transactions.Relation;
import dev.tributary.plan.Node;

/**
 * What a source reads.
 *
 * @param origin what a row's position calls it
 * @param clauses what follows a table's name in the query, if only some of its rows are read
 * @param rowsBefore how many rows come before those
 */
record Scan(Relation relation, String origin, SourcePlan plan, Order order, String clauses, long rowsBefore) {
    /** Where the rows may be put in the plan's order. */
    enum Order {
        AS_IT_COMES,
        HERE,
        ANYWHERE
    }

    Node node() {
        return plan.runBy((context, output) -> new JdbcSourceOperator(this, null, output, context));
    }
}
