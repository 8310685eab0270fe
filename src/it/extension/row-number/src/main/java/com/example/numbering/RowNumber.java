package com.example.numbering;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import java.util.List;

@Element("row-number")
public record RowNumber(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc("The column to add.") @Fixed String column,
        @Doc("The first row's number.") @Default("1") long startAt)
        implements Component {

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Schema numbered = rows.schema().plus(List.of(new Column(column, Type.INT64, true)));
        return Node.builder()
                .reading(rows)
                .producing(numbered, rows.ordering())
                .runBy(this::operator);
    }

    private Operator operator(OperatorContext context) {
        return new Operator() {
            private long next = startAt;

            @Override
            public void accept(int input, Batch batch) {
                VectorBuilder numbers = new VectorBuilder(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    numbers.appendLong(next++);
                }
                context.emit(0, batch.plus(new Batch(batch.size(), numbers.build())));
            }
        };
    }
}
