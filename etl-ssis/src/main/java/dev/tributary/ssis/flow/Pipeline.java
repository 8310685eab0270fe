package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.ssis.scope.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Converts a data flow, each component after those that feed it. */
public final class Pipeline {
    final Place place;
    final Steps steps = new Steps();
    final Caches caches;

    /** The lineage ids of columns that SSIS goes on calling sorted when they need not be. */
    final Set<String> unordered = new HashSet<>();

    private final List<Dts> components;
    private final Map<String, Dts> byId = new HashMap<>();
    private final Map<String, Dts> byLineage = new HashMap<>();
    private final Map<String, Dts> owners = new HashMap<>();
    private final Map<String, String> startOf = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Map<String, Feed> feeds = new HashMap<>();
    private final Set<Dts> done = new HashSet<>();
    private final List<Tag> preparation = new ArrayList<>();

    private Pipeline(Place place, Caches caches) {
        this.place = place;
        this.caches = caches;
        Dts pipeline = place.node().data();
        components = pipeline.items("components");
        pipeline.items("paths").forEach(path -> startOf.put(path.get("endId"), path.get("startId")));
        for (Dts component : components) {
            for (Dts element : component.tree()) {
                byId.put(element.id(), element);
                owners.put(element.id(), component);
                if (element.tag().equals("outputColumn")) {
                    byLineage.put(element.lineage(), element);
                } else if (element.tag().equals("inputColumn")) {
                    used.add(element.lineage());
                    if (element.get("usageType").equals("readWrite")) {
                        unordered.add(element.lineage());
                    }
                }
            }
        }
    }

    public static Tag convert(Place place, Caches caches) {
        Pipeline flow = new Pipeline(place, caches);
        if (flow.components.isEmpty()) {
            return new Tag("sequence");
        }
        flow.preparation.addAll(place.document().takePending());
        flow.components.stream()
                .filter(component -> flow.feeders(component).isEmpty())
                .forEach(flow::visit);
        if (flow.done.size() < flow.components.size()) {
            throw new Unconvertible("Its paths run in a circle. Correct it in SSIS.");
        }
        flow.preparation.forEach(place.document()::before);
        return new Tag("dataflow").addAll(flow.steps.finish());
    }

    private List<Dts> feeders(Dts component) {
        return component.items("inputs").stream()
                .map(input -> owners.get(startOf.get(input.id())))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Depth first, so that a chain stays together and needs no {@code input}. */
    private void visit(Dts component) {
        if (!done.containsAll(feeders(component)) || !done.add(component)) {
            return;
        }
        convert(component);
        for (Dts output : component.items("outputs")) {
            startOf.forEach((end, start) -> {
                Dts reader = owners.get(end);
                if (start.equals(output.id()) && reader != null) {
                    visit(reader);
                }
            });
        }
    }

    private void convert(Dts component) {
        int mark = steps.size();
        Part part = new Part(this, component, steps.claim(component.name()));
        try {
            Components.convert(part);
            place.refuseOtherExpressions(part.propertyPrefix());
            steps.since(mark).forEach(Passwords::refuseIn);
            Map<Boolean, List<Tag>> pending = place.document().takePending().stream()
                    .collect(Collectors.partitioningBy(tag -> tag.kind().isEmpty()));
            steps.insert(mark, pending.getOrDefault(true, List.of()));
            preparation.addAll(pending.getOrDefault(false, List.of()));
        } catch (Unconvertible failure) {
            steps.undo(mark);
            place.document().takePending();
            place.dropExpressions(part.propertyPrefix());
            standIn(part, failure.reason());
        }
    }

    /** Its outputs keep their columns, so that what reads them is converted as usual. */
    private void standIn(Part part, String reason) {
        List<Feed> inputs = part.node().items("inputs").stream()
                .map(this::feedInto)
                .flatMap(Optional::stream)
                .toList();
        List<String> reads = inputs.stream().map(Feed::reference).distinct().toList();
        steps.add(
                new Tag("unsupported")
                        .set("name", part.name())
                        .set("was", Components.title(part.node()))
                        .set("inputs", Names.list(reads), "")
                        .text(reason),
                false,
                reads);
        List<Dts> outputs = part.node().items("outputs");
        for (Dts output : outputs) {
            Feed feed = output.get("synchronousInputId", "0").equals("0") || inputs.isEmpty()
                    ? Feed.empty()
                    : inputs.get(0);
            for (Dts column : output.items("outputColumns")) {
                feed = feed.plus(column);
            }
            String side = output.is("isErrorOut")
                    ? ".error"
                    : output == outputs.get(0) ? "" : "." + Names.label(output.name());
            give(output, feed.at(part.name() + side));
        }
    }

    Optional<Feed> feedInto(Dts input) {
        return Optional.ofNullable(feeds.get(startOf.get(input.id())));
    }

    void give(Dts output, Feed feed) {
        feeds.put(output.id(), feed);
    }

    boolean hasPath(Dts output) {
        return output.exists() && startOf.containsValue(output.id());
    }

    boolean isUsed(Dts column) {
        return used.contains(column.lineage());
    }

    Dts element(String id) {
        return id.isEmpty() ? Dts.ABSENT : byId.getOrDefault(id, Dts.ABSENT);
    }

    /** The output column that began a lineage. */
    Dts origin(String lineage) {
        Dts column = byLineage.get(lineage);
        if (column == null) {
            throw new Unconvertible("It maps a column that no component gives any more. Mend it in SSIS.");
        }
        return column;
    }
}
