package dev.tributary.binding;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.Wiring.Link;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Wording;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.outline.FlowSketch;
import dev.tributary.plan.Component;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the components of a data flow, each after its inputs, and checks that every output is read. A component that
 * fails to bind has no outputs, and those that read it are skipped: one mistake gives one message.
 */
public final class FlowBinder {
    private final List<Declaration<Component>> components;
    private final ElementBinder flow;
    private final Wiring wiring;
    private final Map<Integer, Bound> bound = new LinkedHashMap<>();
    private final Set<Integer> begun = new HashSet<>();
    private final Set<Integer> finished = new HashSet<>();
    private final Set<Integer> perhapsRead = new HashSet<>();
    private final Map<Integer, List<XmlElement>> undeclared = new HashMap<>();
    private final Set<Port> read = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Port, Origin> origins = new IdentityHashMap<>();
    private final FlowFiles files = new FlowFiles();
    private final List<Step> steps = new ArrayList<>();

    private final Map<Integer, List<Link>> links = new HashMap<>();
    private final List<BoundStep> forBackend = new ArrayList<>();
    private int unbound = -1;

    /** {@code outputs} has the ports by the names that they are read under. */
    private record Bound(
            int step,
            Map<String, Port> outputs,
            List<Port> ports,
            @Nullable Schema written) {}

    private record Origin(int step, int output) {}

    private FlowBinder(List<Declaration<Component>> components, ElementBinder flow) {
        this.components = components;
        this.flow = flow;
        wiring = new Wiring(components, flow);
    }

    /** The steps, each after those that feed it. They may be run only if no problem was reported. */
    public static List<Step> bind(List<Declaration<Component>> components, ElementBinder flow) {
        FlowBinder binder = new FlowBinder(components, flow);
        binder.bindAll();
        binder.checkAllRead();
        return binder.steps;
    }

    /** The same, for a {@link Backend}. It warns of each component that cannot be spread. */
    public static List<BoundStep> bindToSpread(List<Declaration<Component>> components, ElementBinder flow) {
        FlowBinder binder = new FlowBinder(components, flow);
        binder.bindAll();
        binder.checkAllRead();
        for (BoundStep step : binder.forBackend) {
            if (step.node().distribution() instanceof Distribution.Single single) {
                flow.at(step.declaration().element())
                        .warning("it cannot be spread" + (single.why().isEmpty() ? "" : ", since " + single.why())
                                + ". It runs once, in one task on the driver.");
            }
        }
        return binder.forBackend;
    }

    /** The same, with a last step that reads the last component. {@code reader} is not called if that did not bind. */
    public static List<Step> bindInto(
            List<Declaration<Component>> components, ElementBinder flow, Function<Port, Node> reader) {
        FlowBinder binder = new FlowBinder(components, flow);
        binder.bindAll();
        Port last = binder.follow(new Link(new Input(Input.ABOVE), components.size() - 1, Node.MAIN), flow);
        if (last != null) {
            binder.read.add(last);
            binder.add(flow.label(), reader.apply(last), flow);
        }
        binder.checkAllRead();
        return binder.steps;
    }

    /** Only one component and those that feed it, with a last step that is given its outputs by their names. */
    public static List<Step> bindUpTo(
            List<Declaration<Component>> components,
            ElementBinder flow,
            XmlElement last,
            Function<Map<String, Port>, Node> reader) {
        FlowBinder binder = new FlowBinder(components, flow);
        int index = components.stream().map(Declaration::element).toList().indexOf(last);
        if (index >= 0) {
            binder.bind(index);
        }
        Bound end = binder.bound.get(index);
        if (end != null) {
            binder.add(flow.label(), reader.apply(end.outputs), flow);
        }
        return binder.steps;
    }

    private void bindAll() {
        try {
            IntStream.range(0, components.size()).forEach(this::bind);
            files.finish();
        } finally {
            flow.outline()
                    .draw(new FlowSketch(
                            IntStream.range(0, components.size())
                                    .mapToObj(this::sketch)
                                    .toList(),
                            flow.isRunning() ? unbound : -1));
        }
    }

    private FlowSketch.Part sketch(int index) {
        List<FlowSketch.Wire> wires = new ArrayList<>();
        for (Link link : linksOf(index)) {
            Bound producer = bound.get(link.component());
            if (link.component() >= 0) {
                Port port = producer == null ? null : producer.outputs.get(link.output());
                wires.add(new FlowSketch.Wire(link.component(), link.output(), link.input(), port));
            }
        }
        Bound own = bound.getOrDefault(index, new Bound(-1, Map.of(), List.of(), null));
        return new FlowSketch.Part(
                wiring.nameOf(index), components.get(index).element(), wires, own.step, own.ports, own.written);
    }

    private List<Link> linksOf(int index) {
        return links.computeIfAbsent(index, wiring::linksOf);
    }

    private void bind(int index) {
        if (!begun.add(index)) {
            return;
        }
        Declaration<Component> declaration = components.get(index);
        ElementBinder binder = flow.forComponent(declaration.element(), files);
        Component component = flow.recordOf(declaration);
        FilePath output = component == null ? null : component.outputFile();
        if (output != null) {
            files.writes(binder, output);
        }
        boolean ready = true;
        for (Link link : linksOf(index)) {
            Port port = follow(link, binder);
            if (port == null) {
                ready = false;
            } else {
                binder.ports.put(link.input(), port);
                read.add(port);
            }
        }
        binder.undeclaredSources = linksOf(index).isEmpty() && DataFaults.isUndeclared(declaration.element())
                ? List.of(declaration.element())
                : linksOf(index).stream()
                        .flatMap(link -> undeclared.getOrDefault(link.component(), List.of()).stream())
                        .distinct()
                        .toList();
        undeclared.put(index, binder.undeclaredSources);
        if (component == null || !ready) {
            perhapsRead.addAll(wiring.perhapsReadBy(index));
        } else {
            // It has the blame until it is bound, since in a run a failure is thrown.
            int earlier = unbound;
            long errors = binder.problems().errorCount();
            unbound = earlier < 0 ? index : earlier;
            Node node = binder.attempt(() -> component.bind(binder));
            unbound = node != null && binder.problems().errorCount() == errors ? earlier : unbound;
            if (node != null) {
                Bound added = add(wiring.nameOf(index), node, binder);
                bound.put(index, added);
                if (flow.mayBeSpread()) {
                    forBackend.add(
                            new BoundStep(steps.get(added.step), node, declaration, binder.ports, binder.findings));
                }
                flow.context()
                        .harness()
                        .watch(declaration.element(), node, added.outputs, binder)
                        .forEach(watcher -> add("the test", watcher, binder));
            }
        }
        finished.add(index);
    }

    private @Nullable Port follow(Link link, ElementBinder reader) {
        if (link.component() < 0) {
            return null;
        }
        String name = wiring.nameOf(link.component());
        bind(link.component());
        if (!finished.contains(link.component())) {
            reader.error("it reads \"" + name + "\", which depends on it in turn. Break the circle.");
        }
        Bound producer = bound.get(link.component());
        Port port = producer == null ? null : producer.outputs.get(link.output());
        if (producer != null && port == null) {
            reader.error(noSuchOutput(link, name, producer));
        }
        return port;
    }

    private static String noSuchOutput(Link link, String name, Bound producer) {
        if (link.input().name().equals(Input.ABOVE)) {
            return "the component above, " + name + ", has no main output. Set input to the one to read.";
        }
        String missing = "there is no output \"" + link.input().name() + "\". ";
        if (link.output().equals("error")) {
            return missing + "Set on-error=\"redirect\" on \"" + name + "\".";
        }
        if (link.output().equalsIgnoreCase("no-match")) {
            return missing + "Set no-match=\"redirect\" on \"" + name + "\", if it is a lookup.";
        }
        List<String> outputs =
                producer.outputs.values().stream().map(Port::name).toList();
        return missing
                + (outputs.isEmpty()
                        ? "Read what \"" + name + "\" reads."
                        : Wording.suggest(link.input().name(), outputs));
    }

    private Bound add(String name, Node node, ElementBinder binder) {
        Map<String, Port> outputs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<Port> ports = new ArrayList<>();
        for (Node.Output output : node.outputs()) {
            // Each port has column objects of its own, so a column's parents tell which input it came by.
            Schema own = new Schema(output.schema().columns().stream()
                    .map(column -> column.named(column.name()))
                    .toList());
            Port port = new Port(output.name().isEmpty() ? name : name + "." + output.name(), own, output.ordering());
            outputs.put(output.name(), port);
            origins.put(port, new Origin(steps.size(), ports.size()));
            ports.add(port);
        }
        List<Step.Feed> feeds = new ArrayList<>();
        for (Node.Use use : node.inputs()) {
            Origin origin = requireNonNull(origins.get(use.port()));
            feeds.add(new Step.Feed(
                    origin.step, origin.output, use.pulled(), use.port().schema()));
        }
        steps.add(new Step(
                name,
                binder.label(),
                binder.position(),
                feeds,
                ports.stream().map(Port::name).toList(),
                node.factory()));
        return new Bound(steps.size() - 1, outputs, ports, node.written());
    }

    private void checkAllRead() {
        bound.forEach((index, component) -> {
            Declaration<Component> declaration = components.get(index);
            component.outputs.forEach((output, port) -> {
                if (!read.contains(port) && !perhapsRead.contains(index)) {
                    String name =
                            declaration.name() == null ? "NAME" + (output.isEmpty() ? "" : "." + output) : port.name();
                    flow.at(declaration.element())
                            .error("nothing reads "
                                    + (declaration.name() == null
                                            ? ("its " + output).strip() + " output"
                                            : "\"" + name + "\"")
                                    + ", so those rows would be lost. "
                                    + (declaration.name() == null ? "Give it a name and send" : "Send")
                                    + " them to a destination, or drop them on purpose with <discard input=\"" + name
                                    + "\"/>.");
                }
            });
        });
    }
}
