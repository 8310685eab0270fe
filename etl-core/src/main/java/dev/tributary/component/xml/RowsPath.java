package dev.tributary.component.xml;

import dev.tributary.diagnostic.Mistake;
import java.util.List;

/** The way from the root to the elements that are rows. */
public record RowsPath(String written, List<PathStep> steps) {

    public static RowsPath parse(String text) {
        List<PathStep> steps = split(text.strip().replaceFirst("^/", "")).stream()
                .map(PathStep::parse)
                .toList();
        if (steps.stream().anyMatch(PathStep::isAttribute)) {
            throw new Mistake("a row is an element. Leave the attribute out, and name it in a column's from.");
        }
        return new RowsPath(text, steps);
    }

    /** At each slash that is not within a test's brackets. */
    static List<String> split(String path) {
        return List.of(path.replaceFirst("/$", "").split("/(?![^\\[]*])", -1));
    }

    @Override
    public String toString() {
        return written;
    }
}
