package dev.tributary.jdbc.scd;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Random loads, each run twice, against a model that keeps a map from start to values for each key. */
@Tag("slow")
class RandomScdTest {
    private record Change(String id, String name, String city, LocalDate seen) {}

    private record Values(String name, String city) {}

    private static final class Model {
        final Map<String, TreeMap<LocalDate, Values>> keys = new TreeMap<>();
        boolean insertsLate;
        boolean overwritesAll;

        /** Returns the number of late rows that were rejected. */
        int load(List<Change> changes) {
            Map<String, Change> lastOfDay = new TreeMap<>();
            changes.forEach(change -> lastOfDay.put(change.id + change.seen, change));
            int rejected = 0;
            for (Change change : lastOfDay.values()) {
                TreeMap<LocalDate, Values> versions = keys.computeIfAbsent(change.id, id -> new TreeMap<>());
                Map.Entry<LocalDate, Values> then = versions.floorEntry(change.seen);
                boolean late = versions.higherKey(change.seen) != null;
                if (then == null || !then.getValue().city.equals(change.city)) {
                    if (late && !insertsLate) {
                        rejected++;
                        continue;
                    }
                    versions.merge(
                            change.seen,
                            new Values(change.name, change.city),
                            (old, given) -> new Values(old.name, given.city));
                }
                if (!late) {
                    versions.put(versions.lastKey(), new Values(change.name, change.city));
                }
                if (overwritesAll) {
                    String name = versions.lastEntry().getValue().name;
                    versions.replaceAll((since, values) -> new Values(name, values.city));
                }
            }
            return rejected;
        }

        List<String> rows() {
            List<String> rows = new ArrayList<>();
            keys.forEach((id, versions) -> versions.forEach((since, values) -> {
                LocalDate until = versions.higherKey(since);
                rows.add(String.join(
                        " ", id, values.name, values.city, since.toString(), until == null ? "- 1" : until + " 0"));
            }));
            return rows;
        }
    }

    @TestFactory
    Stream<DynamicTest> agreesWithTheModel() {
        return IntStream.range(0, 24).mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(seed)));
    }

    private static void check(int seed) throws SQLException {
        Random random = new Random(seed * 7919L);
        Model model = new Model();
        model.insertsLate = (seed & 2) != 0;
        model.overwritesAll = (seed & 4) != 0;
        String flow =
                "<scd name='d' connection='db' table='dim' create='true' key='id' type1='name' type2='city' at='seen'"
                        + " valid-from='since' valid-to='until' current='live' on-error='redirect'"
                        + (seed % 3 == 0 ? "" : " surrogate-key='sk'")
                        + (model.insertsLate ? " late='insert'" : "")
                        + (model.overwritesAll ? "" : " type1-versions='current'")
                        + "/><csv-destination input='d.error' path='bad.csv'/>";
        try (Warehouse db = new Warehouse(seed % 2 == 0 ? "h2" : "sqlite")) {
            for (int load = 0; load < 4; load++) {
                LocalDate start = LocalDate.of(2024, 1, 1).plusDays(4L * load);
                List<Change> changes = Stream.generate(() -> new Change(
                                "k" + random.nextInt(5),
                                pick(random),
                                pick(random),
                                start.plusDays(random.nextInt(10))))
                        .limit(random.nextInt(30))
                        .toList();
                String[] lines = changes.stream()
                        .map(change -> String.join(
                                ",",
                                change.id,
                                change.name.replace("-", ""),
                                change.city.replace("-", ""),
                                change.seen.toString()))
                        .toArray(String[]::new);
                int rejected = model.load(changes);
                db.project.withRandomLimits(random);
                db.load(flow, lines).succeeds();
                assertThat(db.rows("SELECT id, name, city, since, until, live FROM dim ORDER BY id, since"))
                        .isEqualTo(model.rows());
                String rejects = db.project.read("bad.csv");
                assertThat(rejects.lines()).hasSize(1 + rejected);

                List<String> once = db.rows("SELECT * FROM dim ORDER BY id, since");
                db.project.withRandomLimits(random);
                db.load(flow, lines).succeeds();
                assertThat(db.rows("SELECT * FROM dim ORDER BY id, since")).isEqualTo(once);
                assertThat(db.project.read("bad.csv").lines()).hasSize(1 + rejected);
            }
        }
    }

    private static String pick(Random random) {
        return List.of("-", "x", "X", "y").get(random.nextInt(4));
    }
}
