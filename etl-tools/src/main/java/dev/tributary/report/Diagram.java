package dev.tributary.report;

import dev.tributary.report.Graph.Point;
import java.util.List;

/** What the page draws as one SVG. Boxes come in the order in which they are painted. */
record Diagram(int width, int height, List<Box> frames, List<Arrow> arrows, List<Box> boxes) {
    static final int BOX_HEIGHT = 52;

    private static final int CORNER = 7;
    private static final int ROOM_FOR_ICON = 54;
    private static final int NARROWEST = 168;
    private static final int WIDEST = 264;

    /** {@code target} is the id of what the page says about it. */
    record Box(Point at, Graph.Size size, String style, String target, Caption caption) {
        Box movedBy(int x, int y) {
            return new Box(new Point(at.x() + x, at.y() + y), size, style, target, caption);
        }

        int right() {
            return size.width() - 10;
        }
    }

    /** {@code figure} stands at the right of the kind, and {@code flag} on the box's lower edge. */
    record Caption(String icon, String title, String kind, String figure, String flag, String hint) {
        int flagWidth() {
            return Text.width(flag) * 3 / 4 + 14;
        }

        int flagCentre() {
            return -flagWidth() / 2;
        }
    }

    record Arrow(List<Point> corners, String style, String ends, List<Label> labels) {
        Arrow movedBy(int x, int y) {
            return new Arrow(
                    corners.stream()
                            .map(at -> new Point(at.x() + x, at.y() + y))
                            .toList(),
                    style,
                    ends,
                    labels);
        }

        /** An SVG path with its corners rounded. */
        String path() {
            StringBuilder path = new StringBuilder("M").append(text(corners.get(0)));
            for (int at = 1; at < corners.size() - 1; at++) {
                Point corner = corners.get(at);
                path.append('L').append(text(towards(corner, corners.get(at - 1))));
                path.append('Q').append(text(corner)).append(' ').append(text(towards(corner, corners.get(at + 1))));
            }
            return path.append('L')
                    .append(text(corners.get(corners.size() - 1)))
                    .toString();
        }

        private static Point towards(Point from, Point to) {
            return new Point(from.x() + step(to.x() - from.x()), from.y() + step(to.y() - from.y()));
        }

        private static int step(int distance) {
            return Math.max(-CORNER, Math.min(CORNER, distance / 2));
        }

        private static String text(Point point) {
            return point.x() + " " + point.y();
        }
    }

    record Label(Point centre, int width, String role, String rows) {
        int left() {
            return -width / 2;
        }
    }

    /** With room for the flags of the bottom row. */
    int fullHeight() {
        return height + 8;
    }

    /** A diagram shrinks to fit the window only while it can still be read. */
    int leastWidth() {
        return width * 3 / 5;
    }

    /** Room for the title, and for the kind with any time beside it. */
    static Graph.Size sizeFor(String title, String kind) {
        int wanted = ROOM_FOR_ICON + Math.max(Text.width(title), Text.width(kind) * 7 / 10 + 68);
        return new Graph.Size(Math.max(NARROWEST, Math.min(WIDEST, (wanted + 7) / 8 * 8)), BOX_HEIGHT);
    }

    static String fitted(String title, Graph.Size size) {
        return Text.cut(title, size.width() - ROOM_FOR_ICON);
    }
}
