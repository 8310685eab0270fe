package dev.tributary.tools.init;

import static java.util.stream.Collectors.joining;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.FlowBinder;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.driver.Driver;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Component;
import dev.tributary.plan.Node;
import dev.tributary.problem.Problem;
import dev.tributary.tools.preview.RowSink;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs components that are not in any file yet, as a package would, and looks at the rows of the last. */
record Probe(ElementBinder binder) {
    boolean isA(String element, Class<?> kind) {
        Class<?> type = binder.context().catalog().find(element, List.of(Component.class));
        return type != null && kind.isAssignableFrom(type);
    }

    <T> T record(Tag tag, Class<T> kind) {
        return kind.cast(checked(Optional.ofNullable(binder.records().bind(declare(tag))))
                .orElseThrow());
    }

    /** Reads no rows. */
    List<Column> columns(Tag source) {
        List<Column> found = new ArrayList<>();
        bind(List.of(source), found, batch -> {});
        return found;
    }

    void read(List<Tag> components, Consumer<Batch> reader) {
        new Driver(
                        bind(components, new ArrayList<>(), reader),
                        binder.environment().session())
                .run();
    }

    private List<Step> bind(List<Tag> components, List<Column> columns, Consumer<Batch> reader) {
        return checked(FlowBinder.bindInto(
                components.stream().map(this::declare).toList(), binder, port -> {
                    columns.addAll(port.schema().columns());
                    return Node.builder().reading(port).runBy(context -> new RowSink(reader));
                }));
    }

    private Declaration<Component> declare(Tag tag) {
        Class<?> type = binder.context().catalog().find(tag.kind(), List.of(Component.class));
        if (type == null) {
            throw new Mistake("it needs <" + tag.kind() + ">, whose connector is not on the class path. Add that.");
        }
        return new Declaration<>(tag.toElement(binder.position()), type.asSubclass(Component.class));
    }

    private <T> T checked(T bound) {
        List<Problem> errors = binder.problems().errors();
        if (!errors.isEmpty()) {
            throw new Mistake(errors.stream().map(Problem::message).collect(joining(" ")));
        }
        return bound;
    }
}
