package dev.tributary.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A seeded source of choices. */
public final class Dice extends Random {
    private static final long serialVersionUID = 1;

    /** Neighbouring seeds would begin alike without the mixing. */
    public Dice(long seed) {
        super(new SplittableRandom(seed).nextLong());
    }

    /** The same seeds in every build. {@code -Dfuzz.from=1000 -Dfuzz.count=5000} gives others, and more. */
    public static LongStream seeds(int count) {
        return LongStream.iterate(Long.getLong("fuzz.from", 0), seed -> seed + 1)
                .limit(Long.getLong("fuzz.count", count));
    }

    public boolean oneIn(int times) {
        return nextInt(times) == 0;
    }

    /** From 0 to {@code most}, with every order of magnitude as likely as another. */
    public int size(int most) {
        return (int) StrictMath.pow(most + 2, nextDouble()) - 1;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(nextInt(choices.size()));
    }

    public String pick(String... choices) {
        return choices[nextInt(choices.length)];
    }

    public <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, this);
        return copy;
    }

    /** From one to {@code most} of the items, in any order. */
    public <T> List<T> some(List<T> items, int most) {
        return shuffled(items).subList(0, Math.min(items.size(), 1 + nextInt(most)));
    }

    public String text(List<String> pieces, int count) {
        return String.join("", Stream.generate(() -> pick(pieces)).limit(count).toList());
    }
}
