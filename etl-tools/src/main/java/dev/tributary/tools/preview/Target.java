package dev.tributary.tools.preview;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output of a component, as a person names it: {@code orders}, {@code orders.error} or {@code load/orders}. A
 * component also goes by its kind, its line, its table, and its path or the end of that.
 *
 * @param within the elements round the component, from the package's root to the data flow
 */
public record Target(List<XmlElement> within, XmlElement component, String output) {
    /** Throws a {@link Mistake} unless the name fits exactly one component of these packages. */
    public static Target find(String written, List<XmlElement> packages) {
        List<Target> all = new ArrayList<>();
        packages.forEach(root -> collect(List.of(root), all));
        String name = written.strip();
        int dot = name.lastIndexOf('.');
        for (Function<Target, Stream<String>> names :
                List.<Function<Target, Stream<String>>>of(Target::ownName, Target::otherNames)) {
            Target whole = only(all, name, names);
            if (whole != null) {
                return whole;
            }
        }
        Target owner = dot < 0 ? null : only(all, name.substring(0, dot), Target::ownName);
        owner = dot < 0 || owner != null ? owner : only(all, name.substring(0, dot), Target::otherNames);
        if (owner != null) {
            return new Target(owner.within, owner.component, name.substring(dot + 1));
        }
        List<String> known = all.stream()
                .map(one -> Stream.concat(one.ownName(), one.otherNames())
                        .findFirst()
                        .orElseThrow())
                .distinct()
                .toList();
        throw new Mistake("there is no component " + Wording.quoted(name) + ". "
                + (known.isEmpty() ? "Add a data flow first." : Wording.suggest(name, known)));
    }

    private static void collect(List<XmlElement> within, List<Target> all) {
        XmlElement parent = within.get(within.size() - 1);
        for (XmlElement child : parent.children()) {
            if (!parent.name().equals("dataflow") && !parent.name().equals("rows")) {
                collect(Stream.concat(within.stream(), Stream.of(child)).toList(), all);
            } else if (!child.name().equals("description")) {
                all.add(new Target(within, child, Node.MAIN));
            }
        }
    }

    private static @Nullable Target only(List<Target> all, String name, Function<Target, Stream<String>> names) {
        List<Target> found = all.stream()
                .filter(one -> names.apply(one)
                        .anyMatch(own -> own.equalsIgnoreCase(name)
                                || (one.flow().attributes().get("name") + "/" + own).equalsIgnoreCase(name)))
                .toList();
        if (found.size() > 1) {
            throw new Mistake(Wording.quoted(name) + " could be "
                    + found.stream()
                            .map(one -> "the " + one.component.name() + " at " + one.component.position())
                            .collect(joining(" or "))
                    + ". Put its data flow's name and a / before it, or give it a name of its own.");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private Stream<String> ownName() {
        return Stream.ofNullable(component.attributes().get("name")).map(String::strip);
    }

    private Stream<String> otherNames() {
        String path = component.attributes().get("path");
        return Stream.of(
                        path == null ? null : path.substring(path.lastIndexOf('/') + 1),
                        path,
                        component.attributes().get("table"),
                        component.name(),
                        Long.toString(component.position().line()))
                .filter(Objects::nonNull);
    }

    public XmlElement flow() {
        return within.get(within.size() - 1);
    }

    public boolean isAt(XmlElement element) {
        return component.position().equals(element.position());
    }

    /** The output among those that the component has, by their names. */
    public Port portIn(Map<String, Port> outputs) {
        Port port = outputs.get(output);
        if (port == null) {
            throw new Mistake(component.label() + " has no "
                    + (output.isEmpty() ? "main output" : "output " + Wording.quoted(output)) + ". "
                    + (outputs.isEmpty()
                            ? "Name the component alone."
                            : "It has: "
                                    + Wording.list(outputs.values().stream()
                                            .map(Port::name)
                                            .toList()) + "."));
        }
        return port;
    }
}
