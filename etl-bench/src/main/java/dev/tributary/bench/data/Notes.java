package dev.tributary.bench.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Free text of 0 to 40 characters: 5% hold a comma or quotes, 3% are not ASCII, and 0.1% hold a line end. */
final class Notes {
    private static final int LONGEST = 40;
    private static final int SHORTEST_UNUSUAL = 4;
    private static final List<String> WORDS = List.of(
            "leave",
            "at",
            "the",
            "front",
            "door",
            "call",
            "before",
            "delivery",
            "gift",
            "wrap",
            "please",
            "fragile",
            "urgent",
            "invoice",
            "to",
            "office",
            "second",
            "floor",
            "ring",
            "twice",
            "after",
            "noon",
            "neighbour");
    private static final List<String> NOT_ASCII = List.of("é", "ü", "ñ", "ø", "ß", "Ж", "€", "東");

    private Notes() {}

    static @Nullable String next(Dice dice) {
        boolean quoted = dice.percent(5);
        boolean notAscii = dice.percent(3);
        boolean lineEnd = dice.percent(0.1);
        int shortest = quoted || notAscii || lineEnd ? SHORTEST_UNUSUAL : 0;
        int length = shortest + dice.below(LONGEST - shortest + 1);
        if (length == 0) {
            return null;
        }
        StringBuilder note = new StringBuilder();
        while (note.length() < length) {
            note.append(dice.pick(WORDS)).append(' ');
        }
        note.setLength(length);
        // Each oddity has a place of its own, so that none overwrites another.
        if (quoted && dice.percent(50)) {
            note.setCharAt(length / 2, ',');
        } else if (quoted) {
            note.setCharAt(length / 2, '"');
            note.setCharAt(length - 1, '"');
        }
        if (notAscii) {
            note.replace(0, 1, dice.pick(NOT_ASCII));
        }
        if (lineEnd) {
            note.setCharAt(length / 2 - 1, '\n');
        }
        return note.toString();
    }
}
