package dev.tributary.tools.test;

import dev.tributary.diagnostic.Position;
import dev.tributary.spec.Body;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.tools.test.rows.RowOrder;
import dev.tributary.tools.test.rows.WrittenRows;

@Doc("The rows at a component, from every run of its data flow that succeeded.")
@Element("expect")
public record ExpectRows(
        Position position,

        @Doc("A component, a side output such as `orders.error`, or a destination.") @Fixed
        String at,

        @Doc("Whether the rows must come in this order.") @Default("exact")
        RowOrder order,

        @Doc("The rows, as CSV with a header. Only the header's columns are compared. No text means no rows.") @Body
        String text) {
    public ExpectRows {
        WrittenRows.parse(text, position);
    }
}
