package dev.tributary.testing.tds;

/** The stand-in does not know what SQL Server would do. That fails the test, whatever the client makes of it. */
final class NotUnderstood extends RuntimeException {
    NotUnderstood(String what) {
        super(what);
    }
}
