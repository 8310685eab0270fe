package dev.tributary.bench.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** The random choices behind one row. */
final class Dice {
    private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
    private static final int DAYS = 5 * 365;

    private final SplittableRandom random;

    Dice(String purpose, int rowNumber) {
        random = new SplittableRandom(((long) purpose.hashCode() << Integer.SIZE) + rowNumber);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    long bits() {
        return random.nextLong();
    }

    double fraction() {
        return random.nextDouble();
    }

    boolean percent(double chance) {
        return random.nextDouble(100) < chance;
    }

    String pick(List<String> choices) {
        return choices.get(below(choices.size()));
    }

    /** One of the ids 1 to {@code count} or, with the given chance, one beyond them. */
    int reference(int count, double percentUnknown) {
        return 1 + below(count) + (percent(percentUnknown) ? count : 0);
    }

    String date() {
        return FIRST_DAY.plusDays(below(DAYS)).toString();
    }

    String timestamp() {
        return date() + " " + twoDigitsBelow(24) + ":" + twoDigitsBelow(60) + ":" + twoDigitsBelow(60);
    }

    String money(int limit) {
        return BigDecimal.valueOf(below(limit * 100), 2).toPlainString();
    }

    private String twoDigitsBelow(int bound) {
        return Integer.toString(100 + below(bound)).substring(1);
    }
}
