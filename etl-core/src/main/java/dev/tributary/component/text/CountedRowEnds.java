package dev.tributary.component.text;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Position;
import java.util.List;

/** Rows that end after so many characters. They are counted from the start of the text, which must begin a row. */
final class CountedRowEnds extends RowEnds {
    private final int characters;

    CountedRowEnds(int characters) {
        super(List.of());
        this.characters = characters;
    }

    @Override
    public int find(byte[] text, int from, int limit) {
        return Characters.skip(text, from, characters, limit);
    }

    @Override
    int rowStartBefore(byte[] text, int at, int limit) {
        int start = 0;
        for (int next = find(text, 0, limit); next <= at && next < limit; next = find(text, next, limit)) {
            start = next;
        }
        return start;
    }

    @Override
    public int countLines(byte[] text, int from, int to) {
        return Words.characters(text, from, to) / characters;
    }

    @Override
    public Position positionOf(String file, byte[] text, int rowStart, long line, int offset) {
        int before = Words.characters(text, rowStart, offset);
        return new Position(file, line + before / characters, before % characters + 1L);
    }
}
