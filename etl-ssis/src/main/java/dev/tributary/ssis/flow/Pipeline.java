package dev.tributary.ssis.flow;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.tributary.ssis.dtsx.ComponentKinds;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Converts a data flow, each component after those that feed it. */
public final class Pipeline {
    public final DtsScope scope;
    public final Caches caches;
    public final Steps steps = new Steps();

    /** The lineage ids of columns that SSIS goes on calling sorted when they need not be. */
    public final Set<String> unordered = new HashSet<>();

    private final BiConsumer<Pipeline, Dts> converter;
    private final List<Dts> components;
    private final Map<String, Dts> byId = new HashMap<>();
    private final Map<String, Dts> byLineage = new HashMap<>();
    private final Map<String, Dts> owners = new HashMap<>();
    private final Map<String, String> startOf = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Map<String, Feed> feeds = new HashMap<>();
    private final Map<Dts, String> names = new HashMap<>();
    private final List<Tag> preparation = new ArrayList<>();

    /** {@code converter} adds the steps of one component, and gives its outputs. */
    public Pipeline(DtsScope scope, Caches caches, BiConsumer<Pipeline, Dts> converter) {
        this.scope = scope;
        this.caches = caches;
        this.converter = converter;
        components = scope.node().data().items("components");
        scope.node().data().items("paths").forEach(path -> startOf.put(path.get("endId"), path.get("startId")));
        components.forEach(component -> component.tree().forEach(element -> index(element, component)));
    }

    private void index(Dts element, Dts component) {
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

    public Tag convert() {
        if (components.isEmpty()) {
            return new Tag("sequence");
        }
        preparation.addAll(scope.document().takePending());
        components.stream().filter(component -> feeders(component).isEmpty()).forEach(this::visit);
        refuseIf(names.size() < components.size(), "Its paths run in a circle. Correct it in SSIS.");
        preparation.forEach(scope.document()::before);
        return new Tag("dataflow").addAll(steps.finish());
    }

    private List<Dts> feeders(Dts component) {
        return component.items("inputs").stream()
                .flatMap(input -> Stream.ofNullable(owners.get(startOf.get(input.id()))))
                .toList();
    }

    /** Depth first, so that a chain stays together and needs no {@code input}. */
    private void visit(Dts component) {
        if (names.containsKey(component) || !names.keySet().containsAll(feeders(component))) {
            return;
        }
        names.put(component, steps.claim(component.name()));
        convert(component);
        for (Dts output : component.items("outputs")) {
            startOf.forEach((end, start) -> {
                if (start.equals(output.id()) && owners.containsKey(end)) {
                    visit(owners.get(end));
                }
            });
        }
    }

    private void convert(Dts component) {
        List<Tag> pending = new ArrayList<>();
        try {
            steps.addAllOrNone(() -> {
                converter.accept(this, component);
                scope.refuseOtherExpressions(propertyPrefix(component));
                pending.addAll(scope.document().takePending());
                return pending.stream().filter(Tag::isComment).toList();
            });
            pending.stream().filter(tag -> !tag.isComment()).forEach(preparation::add);
        } catch (Unconvertible failure) {
            scope.document().takePending();
            scope.dropExpressions(propertyPrefix(component));
            standIn(component, failure);
        }
    }

    /** Its outputs keep their columns, so that what reads them is converted as usual. */
    private void standIn(Dts component, Unconvertible failure) {
        List<Feed> inputs = component.items("inputs").stream()
                .flatMap(input -> feedInto(input).stream())
                .toList();
        List<String> reads = inputs.stream().map(Feed::reference).distinct().toList();
        Tag gap = failure.standInFor(ComponentKinds.title(component)).lead("name", nameOf(component));
        steps.add(gap.set("inputs", Naming.list(reads), ""), false, reads);
        List<Dts> outputs = component.items("outputs");
        for (Dts output : outputs) {
            Feed feed =
                    output.get("synchronousInputId", "0").equals("0") || inputs.isEmpty() ? Feed.EMPTY : inputs.get(0);
            String side = output.is("isErrorOut")
                    ? ".error"
                    : output == outputs.get(0) ? "" : "." + Naming.label(output.name());
            give(output, feed.plus(output.items("outputColumns")).at(nameOf(component) + side));
        }
    }

    public static String propertyPrefix(Dts component) {
        return "[" + component.name() + "].";
    }

    public String nameOf(Dts component) {
        return requireNonNull(names.get(component));
    }

    public Optional<Feed> feedInto(Dts input) {
        return Optional.ofNullable(feeds.get(startOf.get(input.id())));
    }

    public void give(Dts output, Feed feed) {
        feeds.put(output.id(), feed);
    }

    public boolean hasPath(Dts output) {
        return output.exists() && startOf.containsValue(output.id());
    }

    public boolean isUsed(Dts column) {
        return used.contains(column.lineage());
    }

    public Dts element(String id) {
        return id.isEmpty() ? Dts.ABSENT : byId.getOrDefault(id, Dts.ABSENT);
    }

    /** The output column that began a lineage. */
    public Dts origin(String lineage) {
        Dts column = byLineage.getOrDefault(lineage, Dts.ABSENT);
        refuseIf(!column.exists(), "It maps a column that no component gives any more. Mend it in SSIS.");
        return column;
    }
}
