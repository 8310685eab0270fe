package dev.tributary.plan;

import dev.tributary.runtime.Step;
import dev.tributary.spec.Declaration;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A step, with all that it was bound from.
 *
 * @param ports what its attributes name
 * @param findings what {@link ComponentBinder#inspect} gave, in order
 */
public record BoundStep(
        Step step,
        Node node,
        Declaration<Component> declaration,
        Map<Input, Port> ports,
        List<Serializable> findings) {}
