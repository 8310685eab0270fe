package dev.tributary.spark;

import dev.tributary.data.Type;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source of the rows in some blocks, which it asks for when it first advances. */
final class Unpacking implements Operator {
    private final OperatorContext context;
    private final RowLayout layout;
    private final Supplier<Iterator<RowBlock>> source;
    private @Nullable Iterator<RowBlock> blocks;

    Unpacking(OperatorContext context, List<Type> types, Supplier<Iterator<RowBlock>> source) {
        this.context = context;
        this.source = source;
        layout = new RowLayout(types);
    }

    @Override
    public boolean advance() {
        blocks = blocks == null ? source.get() : blocks;
        if (!blocks.hasNext()) {
            return false;
        }
        context.emit(0, layout.unpack(blocks.next()));
        return true;
    }
}
