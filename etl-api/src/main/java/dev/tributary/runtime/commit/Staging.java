package dev.tributary.runtime.commit;

import dev.tributary.runtime.Session;

/** Holds nothing. */
public final class Staging {
    public static Staging of(Session session) {
        return new Staging();
    }
}
