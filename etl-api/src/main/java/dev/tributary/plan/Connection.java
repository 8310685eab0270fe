package dev.tributary.plan;

/** An element that says how to reach a server. Tasks and components refer to it by name. */
public interface Connection {
    /** Checks the element, and tests the connection if {@link Binder#mayConnect} says so. */
    void check(Binder binder);
}
