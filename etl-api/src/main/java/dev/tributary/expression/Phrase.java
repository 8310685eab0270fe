package dev.tributary.expression;

import java.util.List;

/**
 * A node of the syntax tree.
 *
 * @param text the name, the literal or the operator's symbol
 * @param depth the levels of the tree from here down, which bounds every recursion over it
 */
record Phrase(Kind kind, String text, List<Phrase> operands, Excerpt at, int depth) {
    enum Kind {
        NUMBER,
        TEXT,
        BOOLEAN,
        NULL,
        /** Its operand, if it has one, is the same name without its qualifier. */
        COLUMN,
        VARIABLE,
        UNARY,
        BINARY,
        /** A condition and two branches. */
        CHOICE,
        /** The same, but a NULL condition takes the second branch. */
        WHEN,
        IN,
        CALL,
        /** The {@code *} of {@code count(*)}. */
        STAR,
        /** {@code distinct x} in a call. */
        DISTINCT,
        /** The value, its format and its locale; the text is the type. */
        CAST,
        TRY_CAST,
        /** The value and the type's parameters; the text is the type. */
        SSIS_CAST
    }

    static Phrase of(Kind kind, String text, Excerpt at, Phrase... operands) {
        return of(kind, text, at, List.of(operands));
    }

    static Phrase of(Kind kind, String text, Excerpt at, List<Phrase> operands) {
        int depth = 1;
        for (Phrase operand : operands) {
            depth = Math.max(depth, operand.depth + 1);
        }
        checkDepth(depth, at);
        return new Phrase(kind, text, List.copyOf(operands), at, depth);
    }

    static void checkDepth(int depth, Excerpt at) {
        if (depth > Formula.DEEPEST) {
            throw at.mistake("this is nested or chained more than " + Formula.DEEPEST
                    + " levels deep. Compute a part of it in an earlier <derive>, or use in (...) or a <lookup>.");
        }
    }

    Phrase operand(int index) {
        return operands.get(index);
    }

    Phrase placed(Excerpt wider) {
        return new Phrase(kind, text, operands, wider, depth);
    }
}
