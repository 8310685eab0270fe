package dev.tributary.testing;

import java.util.UUID;

/** Derby for tests, with its log kept out of the sources. */
public final class Derby {
    private Derby() {}

    /** The URL of a new database in memory. */
    public static String emptyDatabase() {
        System.setProperty("derby.stream.error.file", "target/derby.log");
        return "jdbc:derby:memory:" + UUID.randomUUID() + ";create=true";
    }
}
