package dev.tributary.component.fixed;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RepeatedHeader;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Ruler;
import dev.tributary.component.text.TextFile;
import dev.tributary.component.text.TextLayout;
import dev.tributary.component.text.TextSource;
import dev.tributary.data.text.Blanks;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what comes before the rows of a fixed-width file. A header moves no column: it confirms the widths. */
record FixedOpener(FixedSource source, List<String> names, Consumer<String> log) implements TextSource.Opener {
    @Override
    public TextLayout open(TextFile file) {
        if (source.widthUnit() == WidthUnit.BYTES && Ruler.ofBytes(file.charset()) == null) {
            throw RunFailure.data(
                    Position.of(file.shown()),
                    "this file is in " + file.charset().name()
                            + ", where widths cannot be counted in bytes. Remove width-unit, or save it in "
                            + source.encoding().name() + ".");
        }
        FixedLayout layout = new FixedLayout(source, file.charset(), RepeatedHeader.NONE, null);
        RowEnds ends = layout.rowEnds();
        file.skip(source.table(), ends);
        Block head = file.head(ends);
        ByteWidths watched = source.widthUnit() == null ? layout.byteWidthsUnlessRuledOut(file.charset(), head) : null;
        if (!source.header()) {
            file.resume(head, 0, ends);
            return new FixedLayout(source, file.charset(), RepeatedHeader.NONE, watched);
        }
        int header = findHeader(file, head, layout, watched);
        int under = ends.next(head, header);
        // Reports and database shells underline their header.
        boolean isUnderlined = layout.cellsOf(head, under).stream().allMatch(cell -> cell.matches(" *[-=][-= ]*"));
        file.resume(head, isUnderlined ? ends.next(head, under) : under, ends);
        List<SourceColumn> columns =
                source.columns().stream().map(FixedSource.FixedColumn::declared).toList();
        return new FixedLayout(
                source, file.charset(), RepeatedHeader.of(layout.textOf(head, header), names, columns), watched);
    }

    private int findHeader(TextFile file, Block head, FixedLayout layout, @Nullable ByteWidths watched) {
        RowEnds ends = layout.rowEnds();
        HeaderSearch search = new HeaderSearch(names);
        int start = 0;
        for (int tried = 0; tried < HeaderSearch.MOST_ROWS && start < head.length(); tried++) {
            Position position = file.positionOf(head, start, ends);
            List<String> cells = titles(layout.cellsOf(head, start));
            int[] places = search.match(cells, position);
            if (places != null) {
                requireOwnPlaces(places, cells, position);
                if (position.line() > 1 && source.table().skip() == null) {
                    log.accept(file.shown() + " has the header on line " + position.line());
                }
                return start;
            }
            if (watched != null
                    && search.hasComeClose()
                    && watched.vote(head.bytes(), start, ends.find(head, start)) > 0) {
                throw RunFailure.data(position, ByteWidths.ADVICE);
            }
            start = ends.next(head, start);
            if (source.table().skip() != null && HeaderSearch.namedWidth(cells) > 0) {
                break;
            }
        }
        throw search.failure(Position.of(file.shown()));
    }

    /** A name that is wider than its column can only be there in part. */
    private List<String> titles(List<String> cells) {
        List<String> titles = new ArrayList<>();
        for (int column = 0; column < cells.size(); column++) {
            String cell = cells.get(column);
            String name = names.get(column);
            boolean isCut = Objects.equals(source.columns().get(column).width(), cell.length())
                    && name.regionMatches(true, 0, cell, 0, cell.length());
            titles.add(isCut ? name : Blanks.strip(cell));
        }
        return titles;
    }

    private void requireOwnPlaces(int[] places, List<String> cells, Position position) {
        for (int column = 0; column < places.length; column++) {
            if (places[column] != column) {
                throw RunFailure.data(
                        position,
                        "the header has " + Wording.quoted(cells.get(column)) + " where "
                                + Wording.quoted(names.get(column))
                                + " is declared. Declare the columns in the file's order.");
            }
        }
    }
}
