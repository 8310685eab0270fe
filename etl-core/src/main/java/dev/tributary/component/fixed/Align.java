package dev.tributary.component.fixed;

/** The side of its field at which a value stands. The padding is on the other. */
public enum Align {
    LEFT,
    RIGHT
}
