package dev.tributary.component.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Compares lookup with nested loops, under random batch sizes, threads and memory. */
@Tag("slow")
class RandomLookupTest {
    @Property(tries = 300, seed = "2027")
    void aComponentAgreesWithNestedLoops(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLookup lookup = new RandomLookup(random);
        try (Project project = Project.temporary().withRandomLimits(random)) {
            lookup.check(project, project.runFlow(lookup.write(project) + lookup.flow("reference='known'", "")));
        }
    }

    /** Both databases take more texts for equal than the binary collation does, and fewer than ignore-case. */
    @Property(tries = 40, seed = "2027")
    void everyCacheModeAgreesWithNestedLoops(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        RandomLookup lookup = new RandomLookup(random);
        boolean h2 = random.nextBoolean();
        try (Project project = Project.temporary().withRandomLimits(random)) {
            String url = h2
                    ? "jdbc:h2:mem:" + project.folder().getFileName()
                    : "jdbc:sqlite:" + project.folder().resolve("db");
            try (Connection database = DriverManager.getConnection(url)) {
                database.setAutoCommit(false);
                lookup.load(
                        database,
                        h2 ? "VARCHAR_IGNORECASE(30)" : "TEXT COLLATE " + (random.nextBoolean() ? "NOCASE" : "RTRIM"));
                database.commit();
                lookup.write(project);
                for (String cache : List.of("full", "partial", "none")) {
                    String flow = lookup.flow(
                            "connection='db' cache='" + cache + "'", "<query>SELECT * FROM known ORDER BY n</query>");
                    Result result = project.runPackage(
                            "<jdbc-connection name='db' url='" + url + "'/><dataflow>" + flow + "</dataflow>");
                    lookup.check(project, result);
                    assertThat(result.log()).doesNotContain("refused");
                }
            }
        }
    }
}
