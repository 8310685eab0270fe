package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.Locale;

/** Percentage Sampling. */
final class Sampling {
    private Sampling() {}

    /** A hash of the row stands for the random number. Like SSIS, it takes a new seed in each run. */
    static void convert(Part part) {
        Feed input = part.input();
        if (part.node().number("SamplingSeed") != 0) {
            throw new Unconvertible(
                    "Its seed picks the same rows in each run, and only SSIS knows which. Split on the HASH of a key, which picks others.");
        }
        int percent = part.node().number("SamplingValue");
        String hash = input.names().stream().map(Names::term).collect(joining(", ", "HASH(@run.id, ", ")"));
        String when = percent >= 100
                ? "true"
                : String.format(Locale.ROOT, "'%04x' > %s", Math.max(0, percent) * 0x10000 / 100, hash);
        part.place()
                .note(
                        "The sample has the same share of the rows as in SSIS, but other ones, and equal rows stay together.");
        Tag split = part.add(
                new Tag("split").add(new Tag("case").set("name", "selected").set("when", when)), input);
        Feed selected = input.at(part.side(split, "selected"));
        Feed rest = input.at(part.side(split, "default"));
        part.outputs().forEach(output -> part.flow().give(output, output.is("Selected") ? selected : rest));
    }
}
