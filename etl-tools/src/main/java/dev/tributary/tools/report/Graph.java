package dev.tributary.tools.report;

import java.util.List;

/** Boxes and arrows that have sizes but no places yet. No size depends on a run's figures, so a layout can be kept. */
record Graph(boolean sideways, List<Size> boxes, List<Link> links) {
    record Size(int width, int height) {}

    /** {@code labelWidth} is 0 if it has no label. */
    record Link(int from, int to, int labelWidth) {}

    record Point(int x, int y) {
        Point plus(Point offset) {
            return new Point(x + offset.x, y + offset.y);
        }

        @Override
        public String toString() {
            return x + " " + y;
        }
    }

    /** Lists of points: the far corner of it all, the boxes, and for each link its label's centre and its corners. */
    record Layout(List<List<Point>> lists) {
        Size size() {
            Point corner = lists.get(0).get(0);
            return new Size(corner.x, corner.y);
        }

        Point box(int index) {
            return lists.get(1).get(index);
        }

        Point label(int link) {
            return lists.get(link + 2).get(0);
        }

        List<Point> corners(int link) {
            List<Point> route = lists.get(link + 2);
            return route.subList(1, route.size());
        }
    }
}
