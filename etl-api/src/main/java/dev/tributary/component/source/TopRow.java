package dev.tributary.component.source;

import dev.tributary.data.text.Blanks;
import java.util.List;

/** One of the first rows of a file whose layout is not known yet. {@code line} is where it begins. */
public record TopRow(long line, List<String> cells) {
    public int width() {
        return HeaderSearch.namedWidth(cells);
    }

    /** The number of empty cells before the first value. */
    public int margin() {
        return (int)
                cells.stream().takeWhile(cell -> Blanks.strip(cell).isEmpty()).count();
    }

    public List<String> values() {
        return cells.stream().map(Blanks::strip).filter(cell -> !cell.isEmpty()).toList();
    }
}
