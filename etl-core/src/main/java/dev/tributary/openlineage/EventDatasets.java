package dev.tributary.openlineage;

import dev.tributary.lineage.Dataset;
import dev.tributary.lineage.DatasetCopy;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The inputs and outputs of an event. A dataset is on each side once, however many components use it. */
final class EventDatasets {
    private final Map<List<String>, Use> inputs = new LinkedHashMap<>();
    private final Map<List<String>, Use> outputs = new LinkedHashMap<>();

    /** A field of an input. */
    record Source(Use input, String field) {}

    record Transformation(String type, String subtype, String description) {
        static final Transformation IDENTITY = new Transformation("DIRECT", "IDENTITY", "");
    }

    /** What a run does with one dataset. */
    static final class Use {
        final Dataset dataset;
        /** By the names of its fields. */
        final Map<String, String> types = new LinkedHashMap<>();
        /** For each field that is written, what gives it its values. */
        final Map<String, Map<Source, Set<Transformation>>> columns = new LinkedHashMap<>();
        /** What decides which rows are written, or their order. */
        final Map<Source, Set<Transformation>> influences = new LinkedHashMap<>();

        @Nullable
        Long rows;

        private Use(Dataset dataset) {
            this.dataset = dataset;
            dataset.fields().forEach(field -> types.put(field.name(), field.type()));
        }

        /** A column's name as the dataset spells it, or null if it has no such field. */
        @Nullable
        String field(String column) {
            return types.containsKey(column)
                    ? column
                    : types.keySet().stream()
                            .filter(column::equalsIgnoreCase)
                            .findFirst()
                            .orElse(null);
        }

        void count(long more) {
            rows = rows == null ? more : rows + more;
        }

        Map<Source, Set<Transformation>> sourcesOf(String field) {
            return columns.computeIfAbsent(field, first -> new LinkedHashMap<>());
        }
    }

    static EventDatasets of(DatasetCopy copy) {
        EventDatasets both = new EventDatasets();
        Use from = both.input(copy.from());
        Use to = both.output(copy.to());
        from.count(copy.rows());
        to.count(copy.rows());
        copy.columns()
                .forEach(
                        (written, read) -> add(to.sourcesOf(written), new Source(from, read), Transformation.IDENTITY));
        return both;
    }

    static void add(Map<Source, Set<Transformation>> sources, Source source, Transformation how) {
        sources.computeIfAbsent(source, first -> new LinkedHashSet<>()).add(how);
    }

    Use input(Dataset dataset) {
        return inputs.computeIfAbsent(List.of(dataset.namespace(), dataset.name()), first -> new Use(dataset));
    }

    Use output(Dataset dataset) {
        return outputs.computeIfAbsent(List.of(dataset.namespace(), dataset.name()), first -> new Use(dataset));
    }

    Collection<Use> inputs() {
        return inputs.values();
    }

    Collection<Use> outputs() {
        return outputs.values();
    }
}
