package dev.tributary.component.compute;

import dev.tributary.diagnostic.Position;
import dev.tributary.plan.Binder;

/** Lets a child element report its mistakes and warnings at its own place. */
public final class Children {
    private Children() {}

    public static Binder binder(Binder parent, String element, String name, Position position) {
        return parent.at(position, element, name);
    }
}
