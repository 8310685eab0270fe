package dev.tributary.openlineage;

import dev.tributary.diagnostic.Log;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The run that started another, and the first of that line. */
record ParentRun(Id parent, Id root) {
    private static final Pattern WRITTEN =
            Pattern.compile("(.+)/([^/]+)/(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");

    record Id(String namespace, String job, String run) {}

    /** The one that a scheduler has passed, if any. One that cannot be read is warned of. */
    static @Nullable ParentRun in(Map<String, String> variables, Log log) {
        String context = variables.getOrDefault("OPENLINEAGE_CONTEXT", "");
        String parent = variables.getOrDefault("OPENLINEAGE_PARENT_ID", "");
        ParentRun found = inContext(context);
        if (found == null) {
            found = of(parse(parent), parse(variables.getOrDefault("OPENLINEAGE_ROOT_PARENT_ID", "")));
        }
        if (found == null && !(context + parent).isBlank()) {
            log.warning((parent.isBlank() ? "OPENLINEAGE_CONTEXT" : "OPENLINEAGE_PARENT_ID")
                    + " does not give a namespace, a job and the UUID of a run, so lineage has no parent."
                    + " Set OPENLINEAGE_PARENT_ID to NAMESPACE/JOB/UUID.");
        }
        return found;
    }

    private static @Nullable ParentRun inContext(String json) {
        try {
            JsonNode parent = JsonMapper.shared().readTree(json).path("parent");
            return of(idIn(parent), idIn(parent.path("root")));
        } catch (JacksonException malformed) {
            return null;
        }
    }

    private static @Nullable ParentRun of(@Nullable Id parent, @Nullable Id root) {
        return parent == null ? null : new ParentRun(parent, root == null ? parent : root);
    }

    private static @Nullable Id idIn(JsonNode facet) {
        Id id = new Id(
                facet.at("/job/namespace").asString(""),
                facet.at("/job/name").asString(""),
                facet.at("/run/runId").asString(""));
        return id.job.isEmpty() || parse(id.namespace + "/job/" + id.run) == null ? null : id;
    }

    private static @Nullable Id parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip());
        return parts.matches() ? new Id(parts.group(1), parts.group(2), parts.group(3)) : null;
    }
}
