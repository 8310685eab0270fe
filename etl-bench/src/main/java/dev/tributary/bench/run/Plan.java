package dev.tributary.bench.run;

import dev.tributary.bench.BenchmarkException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** How to measure: with which jar, on which sides, how often, and whether to compare what they wrote. */
public record Plan(Path jar, Set<Side> sides, int rounds, boolean verify) {
    public Plan {
        if (rounds < 0) {
            throw new BenchmarkException("--rounds must be 0 or more, not " + rounds + ".");
        }
        if (rounds > 0 && !sides.equals(Set.of(Side.PEER)) && !Files.isRegularFile(jar)) {
            throw new BenchmarkException(jar + " is missing. Build it with \"mvn install\", or set --jar.");
        }
    }

    public Plan without(Side side) {
        Set<Side> rest = new HashSet<>(sides);
        rest.remove(side);
        return new Plan(jar, rest, rounds, verify);
    }

    public boolean compares() {
        return verify && rounds > 0 && sides.contains(Side.PEER) && sides.size() > 1;
    }
}
