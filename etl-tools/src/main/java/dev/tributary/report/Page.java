package dev.tributary.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.tributary.diagnostic.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The HTML page. The template calls its methods, and escapes every value that it is given. */
final class Page {
    final Run run;
    final List<Section> sections = new ArrayList<>();

    private final IdentityHashMap<Run.Task, String> ids = new IdentityHashMap<>();

    /** One package. Its other tasks have a line each, where a data flow has a section. */
    record Section(String id, Run.Task root, @Nullable Diagram diagram, List<TaskLine> lines, List<FlowView> flows) {
        boolean hasLines() {
            return !lines.isEmpty();
        }

        boolean hasFailedLine() {
            return lines.stream().anyMatch(line -> !line.task.failures().isEmpty());
        }
    }

    record TaskLine(String id, Run.Task task, String time, String settings) {}

    Page(Run run, Layouts layouts) {
        this.run = run;
        for (Run.Task root : run.packages()) {
            List<TaskLine> lines = new ArrayList<>();
            List<FlowView> flows = new ArrayList<>();
            for (Run.Task task : root.andThoseInside().skip(1).toList()) {
                String id = "t" + ids.size();
                ids.put(task, id);
                if (task.flow() != null) {
                    flows.add(new FlowView(id, task, layouts));
                } else {
                    lines.add(lineOf(task, id));
                }
            }
            Diagram diagram = root.tasks().isEmpty() ? null : new ControlDiagram(layouts, ids::get).inside(root);
            sections.add(new Section("p" + sections.size(), root, diagram, lines, flows));
        }
    }

    byte[] toBytes() {
        StringWriter html = new StringWriter();
        new DefaultMustacheFactory(name -> new StringReader(resource(name)))
                .compile("page.mustache")
                .execute(html, this);
        return html.toString().getBytes(UTF_8);
    }

    String styleSheet() {
        return resource("page.css");
    }

    String script() {
        return resource("page.js");
    }

    /** From this class's own loader, which the thread's need not be. */
    private static String resource(String name) {
        try (InputStream file = Page.class.getResourceAsStream(name.substring(name.lastIndexOf('/') + 1))) {
            return new String(requireNonNull(file, name).readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    String title() {
        int count = run.packages().size();
        return count == 0
                ? isUnfinished() ? "No end yet" : "Nothing ran"
                : count == 1 ? run.packages().get(0).title() : Wording.count(count, "package");
    }

    boolean isUnfinished() {
        return run.status().equals(Run.RUNNING);
    }

    boolean ran() {
        return run.packages().stream().anyMatch(root -> root.passes() > 0);
    }

    boolean hasSeveral() {
        return sections.size() > 1;
    }

    String started() {
        return run.started().replace('T', ' ').replace("Z", " UTC");
    }

    /** What a flow that failed had handed to its destinations does not count as written. */
    List<FlowView.Pair> totals() {
        String spill = Text.bytes(sum(Page::everyPass, Run.Work::spilledBytes));
        return List.of(
                new FlowView.Pair("time", Text.time((double) run.millis())),
                new FlowView.Pair("rows read", Text.number(sum(Page::everyPass, Run.Work::rowsIn))),
                new FlowView.Pair("rows written", Text.number(sum(Page::committed, Run.Work::rowsOut))),
                new FlowView.Pair("spilled", spill.isEmpty() ? "none" : spill));
    }

    private static Stream<Run.Work> everyPass(Run.Task task) {
        Run.Flow flow = task.flow();
        Stream<Run.Work> shown = Stream.ofNullable(flow == null ? null : flow.work());
        return task.stopped() ? Stream.concat(shown, committed(task)).distinct() : shown;
    }

    private static Stream<Run.Work> committed(Run.Task task) {
        Run.Flow flow = task.flow();
        return Stream.ofNullable(flow == null ? null : flow.committed());
    }

    private long sum(Function<Run.Task, Stream<Run.Work>> passes, ToLongFunction<Run.Work> figure) {
        return run.packages().stream()
                .flatMap(Run.Task::andThoseInside)
                .flatMap(passes)
                .mapToLong(figure)
                .sum();
    }

    private static TaskLine lineOf(Run.Task task, String id) {
        List<String> settings = new ArrayList<>();
        task.attributes().forEach((name, value) -> settings.add(name + "=\"" + value + "\""));
        return new TaskLine(
                id, task, task.passes() == 0 ? "" : Text.time((double) task.millis()), String.join(" ", settings));
    }
}
