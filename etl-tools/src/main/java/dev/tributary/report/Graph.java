package dev.tributary.report;

import java.util.List;

/** Boxes and arrows that have sizes but no places yet. No size depends on a run's figures, so a layout can be kept. */
record Graph(boolean sideways, List<Size> boxes, List<Link> links) {
    static final int LABEL_HEIGHT = 20;

    record Size(int width, int height) {}

    /** {@code labelWidth} is 0 if it has no label. */
    record Link(int from, int to, int labelWidth) {}

    record Point(int x, int y) {}

    /** @param routes for each link, the centre of its label, and then its corners */
    record Layout(Size size, List<Point> boxes, List<List<Point>> routes) {}
}
