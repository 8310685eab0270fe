package dev.tributary.tools.report;

import dev.tributary.tools.report.Graph.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Draws the tasks of a package. A container is laid out first, and is then one box among its neighbours. */
record ControlDiagram(Layouts layouts, Function<Run.Task, String> ids) {
    private static final int PAGE_WIDTH = 1240;
    private static final int GAP = 32;
    private static final int MARGIN = 10;

    Diagram inside(Run.Task container) {
        List<Run.Task> tasks = container.tasks();
        List<Diagram> parts = tasks.stream().map(this::draw).toList();
        List<Graph.Size> sizes = parts.stream().map(Diagram::size).toList();
        List<Graph.Link> links = linksIn(container);
        // Tasks that follow each other go across while they fit; those that run side by side are then stacked.
        boolean fits = sizes.stream().mapToInt(size -> size.width() + GAP).sum() <= PAGE_WIDTH;
        Graph.Layout layout = layouts.of(new Graph(fits || isParallel(container), sizes, links));
        Diagram whole = new Diagram(layout.size());
        for (int index = 0; index < parts.size(); index++) {
            whole.paste(parts.get(index), layout.box(index));
        }
        for (int index = 0; index < links.size(); index++) {
            Run.Task next = tasks.get(links.get(index).to());
            boolean isConditional =
                    next.kind().equals("on-failure") || next.attributes().containsKey("when");
            whole.arrows().add(new Diagram.Arrow(layout.corners(index), isConditional ? "empty" : "", "", List.of()));
        }
        return whole;
    }

    private Diagram draw(Run.Task task) {
        Graph.Size size = Diagram.sizeFor(task.title(), kindOf(task) + " 999×");
        if (task.tasks().isEmpty()) {
            return new Diagram(size, List.of(), List.of(), List.of(box(task, size)));
        }
        Diagram inside = inside(task);
        int width = Math.max(size.width(), inside.size().width() + 2 * MARGIN);
        Diagram container = new Diagram(
                new Graph.Size(width, Diagram.BOX_HEIGHT + inside.size().height() + MARGIN));
        container.frames().add(box(task, container.size()));
        container.paste(inside, new Point((width - inside.size().width()) / 2, Diagram.BOX_HEIGHT));
        return container;
    }

    private Diagram.Box box(Run.Task task, Graph.Size size) {
        String when = task.attributes().get("when");
        String times = task.passes() > 1 ? " " + Text.number(task.passes()) + "×" : "";
        Diagram.Caption caption = new Diagram.Caption(
                task.state(),
                Diagram.fitted(task.title(), size),
                kindOf(task) + times,
                task.time(),
                List.of("done", Run.NOT_RUN).contains(task.state()) ? "" : task.state(),
                task.title() + (when == null ? "" : ", when " + when));
        return new Diagram.Box(new Point(0, 0), size, task.state(), ids.apply(task), caption);
    }

    private static String kindOf(Run.Task task) {
        String line = "line " + task.place().replaceFirst(".*\\[(\\d+),\\d+]$", "$1");
        return task.name() == null ? line : task.kind();
    }

    /** Handlers follow the tasks that nothing else follows. */
    private static List<Graph.Link> linksIn(Run.Task container) {
        List<Run.Task> tasks = container.tasks();
        int firstHandler = (int) tasks.stream()
                .takeWhile(task -> !List.of("on-success", "on-failure").contains(task.kind()))
                .count();
        List<Graph.Link> links = new ArrayList<>();
        for (int to = 0; to < firstHandler; to++) {
            for (int from = 0; from < firstHandler; from++) {
                String name = tasks.get(from).name();
                if (isParallel(container)
                        ? tasks.get(to).after().stream().anyMatch(awaited -> awaited.equalsIgnoreCase(name))
                        : from == to - 1) {
                    links.add(new Graph.Link(from, to, 0));
                }
            }
        }
        int[] last = IntStream.range(0, firstHandler)
                .filter(task -> links.stream().noneMatch(link -> link.from() == task))
                .toArray();
        for (int handler = firstHandler; handler < tasks.size(); handler++) {
            for (int from : last) {
                links.add(new Graph.Link(from, handler, 0));
            }
        }
        return links;
    }

    private static boolean isParallel(Run.Task task) {
        return task.kind().equals("parallel");
    }
}
