package dev.tributary.openlineage;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.lineage.Dataset;
import dev.tributary.openlineage.EventDatasets.Source;
import dev.tributary.openlineage.EventDatasets.Transformation;
import dev.tributary.openlineage.EventDatasets.Use;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of a job, which writes its events. Every text from a package or a server loses its secrets here. */
final class JobRun {
    private static final String PRODUCER = "urn:tributary";
    private static final String SPECIFICATION = "https://openlineage.io/spec/";

    private final ParentRun.Id id;
    private final String kind;
    private final @Nullable ParentRun parent;
    private final Secrets secrets;

    enum EventType {
        START,
        COMPLETE,
        FAIL,
        ABORT
    }

    JobRun(String namespace, String name, String kind, @Nullable ParentRun parent, Secrets secrets) {
        id = new ParentRun.Id(namespace, secrets.hide(name), newId());
        this.kind = kind;
        this.parent = parent;
        this.secrets = secrets;
    }

    /** Of version 7, which begins with the time: some catalogues keep and find runs by it. */
    private static String newId() {
        UUID random = UUID.randomUUID();
        long high = (System.currentTimeMillis() << 16) | 0x7000 | (random.getMostSignificantBits() & 0xFFF);
        return new UUID(high, random.getLeastSignificantBits()).toString();
    }

    String name() {
        return id.job();
    }

    ParentRun asParent() {
        return new ParentRun(id, parent == null ? id : parent.root());
    }

    byte[] event(EventType type) {
        return event(type, new EventDatasets(), null);
    }

    byte[] event(EventType type, EventDatasets datasets, @Nullable String error) {
        ObjectNode event = JsonMapper.shared()
                .createObjectNode()
                .put("eventType", type.name())
                .put("eventTime", Instant.now().toString())
                .put("producer", PRODUCER)
                .put("schemaURL", SPECIFICATION + "2-0-2/OpenLineage.json#/$defs/RunEvent");
        identify(event, id);
        facet(event.withObject("/job/facets"), "jobType", "2-0-4", "JobTypeJobFacet")
                .put("processingType", "BATCH")
                .put("integration", "TRIBUTARY")
                .put("jobType", kind);
        if (parent != null) {
            ObjectNode facet = facet(event.withObject("/run/facets"), "parent", "1-2-0", "ParentRunFacet");
            identify(facet, parent.parent());
            identify(facet.putObject("root"), parent.root());
        }
        if (error != null) {
            facet(event.withObject("/run/facets"), "errorMessage", "1-0-1", "ErrorMessageRunFacet")
                    .put("message", secrets.hide(error))
                    .put("programmingLanguage", "JAVA");
        }
        ArrayNode inputs = event.putArray("inputs");
        datasets.inputs().forEach(use -> addInput(inputs.addObject(), use));
        ArrayNode outputs = event.putArray("outputs");
        datasets.outputs().forEach(use -> addOutput(outputs.addObject(), use));
        return JsonMapper.shared().writeValueAsBytes(event);
    }

    private static void identify(ObjectNode holder, ParentRun.Id id) {
        holder.putObject("run").put("runId", id.run());
        holder.putObject("job").put("namespace", id.namespace()).put("name", id.job());
    }

    private static ObjectNode facet(ObjectNode facets, String key, String version, String type) {
        return facets.putObject(key)
                .put("_producer", PRODUCER)
                .put("_schemaURL", SPECIFICATION + "facets/" + version + "/" + type + ".json#/$defs/" + type);
    }

    private void addInput(ObjectNode input, Use use) {
        describe(input, use);
        if (use.rows != null) {
            facet(input.putObject("inputFacets"), "inputStatistics", "1-0-0", "InputStatisticsInputDatasetFacet")
                    .put("rowCount", use.rows);
        }
    }

    private void addOutput(ObjectNode output, Use use) {
        describe(output, use);
        if (use.rows != null) {
            facet(output.putObject("outputFacets"), "outputStatistics", "1-0-2", "OutputStatisticsOutputDatasetFacet")
                    .put("rowCount", use.rows);
        }
        if (!use.columns.isEmpty()) {
            ObjectNode lineage =
                    facet(output.withObject("/facets"), "columnLineage", "1-2-0", "ColumnLineageDatasetFacet");
            ObjectNode fields = lineage.putObject("fields");
            use.columns.forEach((column, sources) ->
                    addSources(fields.putObject(secrets.hide(column)).putArray("inputFields"), sources));
            addSources(lineage.putArray("dataset"), use.influences);
        }
    }

    private void describe(ObjectNode dataset, Use use) {
        name(dataset, use.dataset);
        if (!use.types.isEmpty()) {
            ArrayNode fields = facet(dataset.putObject("facets"), "schema", "1-2-0", "SchemaDatasetFacet")
                    .putArray("fields");
            use.types.forEach((name, type) ->
                    fields.addObject().put("name", secrets.hide(name)).put("type", type));
        }
    }

    private void addSources(ArrayNode list, Map<Source, Set<Transformation>> sources) {
        sources.forEach((source, transformations) -> {
            ArrayNode all = name(list.addObject(), source.input().dataset)
                    .put("field", secrets.hide(source.field()))
                    .putArray("transformations");
            for (Transformation how : transformations) {
                ObjectNode one = all.addObject().put("type", how.type()).put("subtype", how.subtype());
                if (!how.description().isEmpty()) {
                    one.put("description", secrets.hide(how.description()));
                }
            }
        });
    }

    /** The scheme is our own word, and hiding it would only tell that a password is "postgres". */
    private ObjectNode name(ObjectNode holder, Dataset dataset) {
        String[] parts = dataset.namespace().split("://", 2);
        return holder.put("namespace", parts[0] + (parts.length == 1 ? "" : "://" + secrets.hide(parts[1])))
                .put("name", secrets.hide(dataset.name()));
    }
}
