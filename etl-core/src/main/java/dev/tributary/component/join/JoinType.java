package dev.tributary.component.join;

/** Which rows a join gives besides, or instead of, the pairs that match. */
public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI;

    boolean givesPairs() {
        return this != SEMI && this != ANTI;
    }

    boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI;
    }

    boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL;
    }
}
