package dev.tributary.ssis.dtsx;

import dev.tributary.xml.Tag;

/** Says why a task or a component cannot keep its behaviour, and what to do. */
public final class Unconvertible extends RuntimeException {
    public Unconvertible(String reason) {
        super(reason, null, false, false);
    }

    public static void refuseIf(boolean isUnconvertible, String reason) {
        if (isUnconvertible) {
            throw new Unconvertible(reason);
        }
    }

    /** The element that takes the place of what could not be converted. */
    public Tag standInFor(String was) {
        return new Tag("unsupported").set("was", was).prose(reason());
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
