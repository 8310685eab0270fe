package dev.tributary.report;

import dev.tributary.diagnostic.Wording;
import dev.tributary.outline.Outline;
import dev.tributary.plan.ListLexer;
import dev.tributary.xml.XmlElement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the outline of a package into a report's records. */
final class TaskReader {
    private final Censor censor;

    TaskReader(Censor censor) {
        this.censor = censor;
    }

    Run.Task read(Outline task, @Nullable String name) {
        XmlElement element = task.element();
        Outline.Flow flow = task.flow();
        String failure = task.failure();
        boolean wasCutShort = task.state() == Outline.State.NOT_RUN && flow != null && flow.figures() != null;
        String after = element.attributes().get("after");
        return new Run.Task(
                element.name(),
                name == null ? null : censor.hide(name),
                censor.hide(element.position().toString()),
                censor.attributesOf(element),
                after == null
                        ? List.of()
                        : ListLexer.items(after, item -> censor.hide(item.name().written())),
                Wording.wordOf(wasCutShort ? Outline.State.FAILED : task.state()),
                task.passes(),
                task.elapsed().toMillis(),
                failure == null ? null : censor.hide(failure),
                task.failedPasses(),
                task.failures().stream()
                        .map(own -> new Run.Failure(censor.hide(own.pass()), censor.hide(own.message())))
                        .toList(),
                flow == null ? null : FlowReader.read(flow, task.committed(), censor),
                inside(task)
                        .map(child -> read(child, child.element().attributes().get("name")))
                        .toList());
    }

    /** The tasks of a called package stand directly in the task that calls it. */
    private static Stream<Outline> inside(Outline task) {
        return task.children().stream()
                .flatMap(child -> child.element().name().equals("package") ? inside(child) : Stream.of(child));
    }
}
