package dev.tributary.expression;

/** A quotient of decimals, whose last place is rounded. */
final class Quotient extends Lossless {
    Quotient(Term division) {
        super(division.type, division, division);
    }

    @Override
    boolean isRounded() {
        return true;
    }
}
