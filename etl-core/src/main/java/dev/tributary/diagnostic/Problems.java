package dev.tributary.diagnostic;

import dev.tributary.diagnostic.Problem.Severity;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects problems, so that all are reported at once. One that is found twice is kept once. */
public final class Problems {
    private static final Position NOWHERE = Position.of("");

    private final Set<Problem> found = new LinkedHashSet<>();

    public void error(@Nullable Position position, String message) {
        found.add(new Problem(Severity.ERROR, position, message));
    }

    public void warning(@Nullable Position position, String message) {
        found.add(new Problem(Severity.WARNING, position, message));
    }

    public void unchecked(Position position, String message) {
        found.add(new Problem(Severity.UNCHECKED, position, message));
    }

    public long errorCount() {
        return found.stream()
                .filter(problem -> problem.severity() == Severity.ERROR)
                .count();
    }

    /** The problems in the order of their files and lines. */
    public List<Problem> inOrder() {
        Comparator<Position> byPlace = Comparator.comparing(Position::file).thenComparingLong(Position::line);
        return found.stream()
                .sorted(Comparator.comparing(
                        problem -> Objects.requireNonNullElse(problem.position(), NOWHERE), byPlace))
                .toList();
    }
}
