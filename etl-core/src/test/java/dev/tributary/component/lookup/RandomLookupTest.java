package dev.tributary.component.lookup;

import dev.tributary.testing.Project;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Compares lookup with nested loops, under random batch sizes, threads and memory. */
class RandomLookupTest {
    @Property(tries = 400, seed = "2027")
    void aComponentAgreesWithNestedLoops(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLookup lookup = new RandomLookup(random);
        try (Project project = Project.temporary().withRandomLimits(random)) {
            lookup.check(project, project.runFlow(lookup.write(project) + lookup.flow("reference='known'", "")));
        }
    }
}
