package dev.tributary.bench.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The random choices behind one row, which depend only on a seed and the row's number. */
final class RandomRow {
    private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
    private static final int DAYS = 5 * 365;
    private static final int LONGEST_NOTE = 40;
    private static final int SHORTEST_UNUSUAL_NOTE = 4;
    private static final List<String> NOT_ASCII = words("é ü ñ ø ß Ж € 東");
    private static final List<String> NOTE_WORDS = words("""
            leave at the front door call before delivery gift wrap please fragile urgent invoice to office second
            floor ring twice after noon neighbour""");

    /** Counted from 0. */
    final int number;

    final Scale scale;
    final SplittableRandom random;

    RandomRow(String seed, int number, Scale scale) {
        this.number = number;
        this.scale = scale;
        random = new SplittableRandom(((long) seed.hashCode() << Integer.SIZE) + number);
    }

    static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }

    /** Other choices for the same row, which leave the sequence of these as it is. */
    RandomRow apart(String seed) {
        return new RandomRow(seed, number, scale);
    }

    int id() {
        return number + 1;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean percent(double chance) {
        return random.nextDouble(100) < chance;
    }

    String pick(List<String> choices) {
        return choices.get(below(choices.size()));
    }

    /** An id of a table with so many rows at the standard scale or, with the given chance, one beyond them. */
    int reference(int standardRows, double percentUnknown) {
        int count = scale.rows(standardRows);
        return 1 + below(count) + (percent(percentUnknown) ? count : 0);
    }

    LocalDate date() {
        return FIRST_DAY.plusDays(below(DAYS));
    }

    String timestamp() {
        return date() + " " + LocalTime.of(below(24), below(60), below(60)).format(DateTimeFormatter.ISO_LOCAL_TIME);
    }

    BigDecimal money(int limit) {
        return BigDecimal.valueOf(below(limit * 100), 2);
    }

    /** Free text of 0 to 40 characters: 5% hold a comma or quotes, 3% are not ASCII, and 0.1% hold a line end. */
    @Nullable
    String note() {
        boolean quoted = percent(5);
        boolean notAscii = percent(3);
        boolean lineEnd = percent(0.1);
        int shortest = quoted || notAscii || lineEnd ? SHORTEST_UNUSUAL_NOTE : 0;
        int length = shortest + below(LONGEST_NOTE - shortest + 1);
        StringBuilder note = new StringBuilder();
        while (note.length() < length) {
            note.append(pick(NOTE_WORDS)).append(' ');
        }
        note.setLength(length);
        // Each oddity has a place of its own, so that none overwrites another.
        if (quoted && percent(50)) {
            note.setCharAt(length / 2, ',');
        } else if (quoted) {
            note.setCharAt(length / 2, '"');
            note.setCharAt(length - 1, '"');
        }
        if (notAscii) {
            note.replace(0, 1, pick(NOT_ASCII));
        }
        if (lineEnd) {
            note.setCharAt(length / 2 - 1, '\n');
        }
        return length == 0 ? null : note.toString();
    }
}
