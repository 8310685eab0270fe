package dev.tributary.ssis.control;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import java.util.List;

/** A precedence constraint. {@code expression} is empty if only the outcome counts. */
record Constraint(Dts from, Dts to, Outcome outcome, String expression, boolean eitherSuffices, boolean isRequired) {
    enum Outcome {
        SUCCESS,
        FAILURE,
        COMPLETION
    }

    private static final int EXPRESSION_ONLY = 1;
    private static final int OUTCOME_ONLY = 2;
    private static final int EITHER = 4;

    static Constraint of(Dts constraint, List<Dts> tasks) {
        int mode = constraint.get("EvalOp").isEmpty() ? OUTCOME_ONLY : constraint.number("EvalOp");
        Outcome outcome = switch (mode == EXPRESSION_ONLY ? 2 : constraint.number("Value")) {
            case 0 -> Outcome.SUCCESS;
            case 1 -> Outcome.FAILURE;
            default -> Outcome.COMPLETION;
        };
        return new Constraint(
                find(constraint.get("From"), tasks),
                find(constraint.get("To"), tasks),
                outcome,
                mode == OUTCOME_ONLY ? "" : constraint.get("Expression"),
                mode == EITHER,
                constraint.is("LogicalAnd"));
    }

    private static Dts find(String id, List<Dts> tasks) {
        return tasks.stream()
                .filter(task -> task.id().equals(id))
                .findFirst()
                .orElseThrow(() ->
                        new Unconvertible("A precedence constraint names a task that is not there. Mend it in SSIS."));
    }

    /** Whether it can lead on from a task that failed. */
    boolean survivesFailure() {
        return outcome != Outcome.SUCCESS || eitherSuffices;
    }
}
