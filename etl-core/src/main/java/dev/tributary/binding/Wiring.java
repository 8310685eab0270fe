package dev.tributary.binding;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.element.Declaration;
import dev.tributary.element.Inputs;
import dev.tributary.element.Shape;
import dev.tributary.plan.Component;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the component that each input attribute of a data flow names. It needs none of them to bind. */
final class Wiring {
    private final List<Declaration<Component>> components;
    private final ElementBinder flow;
    private final Map<String, Integer> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** An input and the output that it names. {@code component} is -1 if there is none, which has been reported. */
    record Link(Input input, int component, String output) {}

    Wiring(List<Declaration<Component>> components, ElementBinder flow) {
        this.components = components;
        this.flow = flow;
        for (int index = 0; index < components.size(); index++) {
            String name = components.get(index).name();
            Integer earlier = name == null ? null : byName.putIfAbsent(name.strip(), index);
            if (earlier != null) {
                binderOf(index)
                        .error("line " + elementOf(earlier).position().line() + " has that name too. Rename one.");
            }
        }
    }

    /** The component's own name, or else its kind and its line. */
    String nameOf(int component) {
        XmlElement element = elementOf(component);
        return element.attributes()
                .getOrDefault(
                        "name", element.name() + " (line " + element.position().line() + ")");
    }

    List<Link> linksOf(int component) {
        Class<?> type = components.get(component).type();
        List<Link> links = new ArrayList<>();
        if (type == null) {
            return links;
        }
        boolean readsAbove = false;
        for (Shape.Attribute attribute : flow.context().catalog().shapeOf(type).all(Shape.Attribute.class)) {
            String written = elementOf(component).attributes().getOrDefault(attribute.name(), attribute.defaultText());
            for (Input input : written == null ? List.<Input>of() : inputsIn(written, attribute.type())) {
                if (input.name().equals(Input.ABOVE)) {
                    readsAbove = true;
                } else {
                    links.add(link(component, input));
                }
            }
        }
        if (readsAbove) {
            links.add(linkAbove(component, links));
        }
        return links;
    }

    /** The components that one which could not be bound may have meant to read. */
    Set<Integer> perhapsReadBy(int component) {
        Set<Integer> read = new HashSet<>(Set.of(component - 1));
        for (String value : elementOf(component).attributes().values()) {
            for (String word : value.split(",", -1)) {
                Wording.nearest(withoutOutput(word.strip()), byName.keySet())
                        .map(byName::get)
                        .ifPresent(read::add);
            }
        }
        return read;
    }

    private static List<Input> inputsIn(String written, Class<?> type) {
        try {
            if (type == Inputs.class) {
                return Inputs.parse(written).all();
            }
            return type == Input.class ? List.of(Input.parse(written)) : List.of();
        } catch (Mistake reportedWithItsRecord) {
            return List.of();
        }
    }

    private Link link(int component, Input input) {
        String owner = withoutOutput(input.name());
        Integer producer = byName.get(owner);
        if (producer == null && !input.name().contains("${")) {
            binderOf(component)
                    .error("there is no component \"" + owner + "\" in this data flow. "
                            + (byName.isEmpty()
                                    ? "Give that name to the one to read."
                                    : Wording.suggest(owner, byName.keySet())));
        }
        String output =
                input.name().substring(Math.min(owner.length() + 1, input.name().length()));
        return new Link(input, producer == null ? -1 : producer, output);
    }

    private String withoutOutput(String name) {
        return byName.containsKey(name) || !name.contains(".") ? name : name.substring(0, name.lastIndexOf('.'));
    }

    private Link linkAbove(int component, List<Link> others) {
        boolean isReference =
                others.stream().anyMatch(other -> other.component == component - 1 && other.output.isEmpty());
        if (component == 0) {
            binderOf(component).error("there is no component above it to read. Put a source first, or set input.");
        } else if (isReference) {
            binderOf(component).error("the component above is its reference, so it has no input. Set input.");
        }
        return new Link(new Input(Input.ABOVE), isReference ? -1 : component - 1, Node.MAIN);
    }

    private XmlElement elementOf(int component) {
        return components.get(component).element();
    }

    private ElementBinder binderOf(int component) {
        return flow.at(elementOf(component));
    }
}
