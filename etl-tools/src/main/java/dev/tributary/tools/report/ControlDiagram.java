package dev.tributary.tools.report;

import dev.tributary.tools.report.Graph.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Draws the tasks of a package. A container is laid out first, and is then one box among its neighbours. */
record ControlDiagram(Layouts layouts, Function<Run.Task, String> ids) {
    private static final int PAGE_WIDTH = 1240;
    private static final int GAP = 32;
    private static final int MARGIN = 10;

    Diagram inside(Run.Task container) {
        List<Run.Task> tasks = container.tasks();
        List<Diagram> parts = new ArrayList<>();
        List<Graph.Size> sizes = new ArrayList<>();
        int across = 0;
        for (Run.Task task : tasks) {
            Diagram part = draw(task);
            parts.add(part);
            sizes.add(part.size());
            across += part.size().width() + GAP;
        }
        List<Graph.Link> links = linksIn(container);
        // Tasks that follow each other go across while they fit; those that run side by side are then stacked.
        Graph.Layout layout = layouts.of(new Graph(across <= PAGE_WIDTH || isParallel(container), sizes, links));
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
        List<Graph.Link> links = new ArrayList<>();
        Set<Integer> last = new TreeSet<>();
        for (int at = 0; at < tasks.size() && !tasks.get(at).kind().matches("on-success|on-failure"); at++) {
            last.add(at);
        }
        int firstHandler = last.size();
        for (int to = 0; to < tasks.size(); to++) {
            for (int from = 0; from < firstHandler; from++) {
                String name = tasks.get(from).name();
                boolean follows = isParallel(container)
                        ? tasks.get(to).after().stream().anyMatch(awaited -> awaited.equalsIgnoreCase(name))
                        : from == to - 1;
                if (to < firstHandler ? follows : last.contains(from)) {
                    links.add(new Graph.Link(from, to, 0));
                }
                if (to < firstHandler && follows) {
                    last.remove(from);
                }
            }
        }
        return links;
    }

    private static boolean isParallel(Run.Task task) {
        return task.kind().equals("parallel");
    }
}
