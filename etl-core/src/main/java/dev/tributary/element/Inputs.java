package dev.tributary.element;

import dev.tributary.plan.Input;
import dev.tributary.plan.ListLexer;
import dev.tributary.spec.Fixed;
import java.util.List;

/** Names several outputs in the same data flow. */
@Fixed
public record Inputs(List<Input> all) {
    public static Inputs parse(String text) {
        return new Inputs(ListLexer.items(text, item -> new Input(item.name().written())));
    }
}
