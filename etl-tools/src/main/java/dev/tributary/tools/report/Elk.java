package dev.tributary.tools.report;

import dev.tributary.tools.report.Graph.Point;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays a graph out with ELK's layered algorithm. Only this class loads ELK. */
final class Elk {
    /** Above this, the placement that gives the straightest arrows takes too long. */
    private static final int MOST_FOR_SIMPLEX = 100;

    private static final int LABEL_HEIGHT = 20;

    private Elk() {}

    /** Gives the lists of a {@link Graph.Layout}. One at a time, since ELK keeps its registries in static fields. */
    static synchronized List<List<Point>> layOut(Graph graph) {
        LayoutMetaDataService.initElkReflect();
        ElkNode root = ElkGraphUtil.createGraph();
        configure(root, graph);
        graph.boxes().forEach(box -> ElkGraphUtil.createNode(root).setDimensions(box.width(), box.height()));
        List<ElkNode> boxes = root.getChildren();
        List<ElkEdge> edges = new ArrayList<>();
        for (Graph.Link link : graph.links()) {
            ElkEdge edge = ElkGraphUtil.createSimpleEdge(boxes.get(link.from()), boxes.get(link.to()));
            if (link.labelWidth() > 0) {
                ElkLabel label = ElkGraphUtil.createLabel("rows", edge);
                label.setDimensions(link.labelWidth(), LABEL_HEIGHT);
                label.setProperty(LayeredOptions.EDGE_LABELS_INLINE, true);
            }
            edges.add(edge);
        }
        new LayeredLayoutProvider().layout(root, new NullElkProgressMonitor());
        List<List<Point>> lists = new ArrayList<>();
        lists.add(List.of(point(Math.ceil(root.getWidth()), Math.ceil(root.getHeight()))));
        lists.add(boxes.stream().map(box -> point(box.getX(), box.getY())).toList());
        edges.forEach(edge -> lists.add(route(edge)));
        return lists;
    }

    private static void configure(ElkNode root, Graph graph) {
        boolean labelled = graph.links().stream().anyMatch(link -> link.labelWidth() > 0);
        root.setProperty(LayeredOptions.DIRECTION, graph.sideways() ? Direction.RIGHT : Direction.DOWN);
        root.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        root.setProperty(LayeredOptions.PADDING, new ElkPadding(4));
        root.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
        root.setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 22.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE, 14.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, labelled ? 18.0 : 32.0);
        if (graph.boxes().size() <= MOST_FOR_SIMPLEX) {
            root.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
        }
    }

    private static List<Point> route(ElkEdge edge) {
        ElkEdgeSection section = edge.getSections().get(0);
        List<Point> points = new ArrayList<>();
        points.add(edge.getLabels().stream()
                .map(label -> point(label.getX() + label.getWidth() / 2, label.getY() + label.getHeight() / 2))
                .findFirst()
                .orElse(new Point(0, 0)));
        points.add(point(section.getStartX(), section.getStartY()));
        section.getBendPoints().forEach(bend -> points.add(point(bend.getX(), bend.getY())));
        points.add(point(section.getEndX(), section.getEndY()));
        return points;
    }

    private static Point point(double x, double y) {
        return new Point((int) Math.round(x), (int) Math.round(y));
    }
}
