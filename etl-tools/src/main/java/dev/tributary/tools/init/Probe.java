package dev.tributary.tools.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.FlowBinder;
import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.driver.Driver;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Component;
import dev.tributary.plan.Node;
import dev.tributary.problem.Problem;
import dev.tributary.runtime.Operator;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs components that are not in any file yet, as a package would, and looks at the rows of the last. */
record Probe(ElementBinder binder) {
    <T> T record(Tag tag, Class<T> kind) {
        T record = kind.cast(binder.records().bind(declare(tag)));
        check();
        return requireNonNull(record);
    }

    /** Reads no rows. */
    Schema columns(Tag source) {
        List<Schema> found = new ArrayList<>();
        bind(List.of(source), found::add, batch -> {});
        return found.get(0);
    }

    void read(List<Tag> components, Consumer<Batch> reader) {
        new Driver(bind(components, schema -> {}, reader), binder.environment().session()).run();
    }

    private List<Step> bind(List<Tag> components, Consumer<Schema> columns, Consumer<Batch> reader) {
        List<Declaration<Component>> declared =
                components.stream().map(this::declare).toList();
        List<Step> steps = FlowBinder.bindInto(declared, binder, port -> {
            columns.accept(port.schema());
            return Node.builder().reading(port).runBy(context -> new Operator() {
                @Override
                public void accept(int input, Batch batch) {
                    reader.accept(batch);
                }
            });
        });
        check();
        return steps;
    }

    private Declaration<Component> declare(Tag tag) {
        Class<?> type = binder.context().catalog().find(tag.kind(), List.of(Component.class));
        if (type == null) {
            throw new Mistake("it needs <" + tag.kind() + ">, whose connector is not on the class path. Add that.");
        }
        return new Declaration<>(tag.toElement(binder.position()), type.asSubclass(Component.class));
    }

    private void check() {
        if (binder.problems().errorCount() > 0) {
            throw new Mistake(
                    binder.problems().errors().stream().map(Problem::message).collect(joining(" ")));
        }
    }
}
