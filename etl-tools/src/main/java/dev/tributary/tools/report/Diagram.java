package dev.tributary.tools.report;

import dev.tributary.tools.report.Graph.Point;
import java.util.ArrayList;
import java.util.List;

/** What the page draws as one SVG. Boxes come in the order in which they are painted. */
record Diagram(Graph.Size size, List<Box> frames, List<Arrow> arrows, List<Box> boxes) {
    static final int BOX_HEIGHT = 52;

    private static final int CORNER = 7;
    private static final int ROOM_FOR_ICON = 54;
    private static final int NARROWEST = 168;
    private static final int WIDEST = 264;

    Diagram(Graph.Size size) {
        this(size, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** {@code target} is the id of what the page says about it. */
    record Box(Point at, Graph.Size size, String style, String target, Caption caption) {
        Box movedBy(Point offset) {
            return new Box(at.plus(offset), size, style, target, caption);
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
        Arrow movedBy(Point offset) {
            return new Arrow(corners.stream().map(offset::plus).toList(), style, ends, labels);
        }

        /** An SVG path with its corners rounded. */
        String path() {
            StringBuilder path = new StringBuilder("M" + corners.get(0));
            for (int at = 1; at < corners.size() - 1; at++) {
                Point corner = corners.get(at);
                path.append("L" + towards(corner, corners.get(at - 1)));
                path.append("Q" + corner + " " + towards(corner, corners.get(at + 1)));
            }
            return path + "L" + corners.get(corners.size() - 1);
        }

        private static Point towards(Point from, Point to) {
            return new Point(from.x() + step(to.x() - from.x()), from.y() + step(to.y() - from.y()));
        }

        private static int step(int distance) {
            return Math.max(-CORNER, Math.min(CORNER, distance / 2));
        }
    }

    record Label(Point centre, int width, String role, String rows) {
        int left() {
            return -width / 2;
        }
    }

    void paste(Diagram part, Point at) {
        for (Box frame : part.frames) {
            frames.add(frame.movedBy(at));
        }
        for (Arrow arrow : part.arrows) {
            arrows.add(arrow.movedBy(at));
        }
        for (Box box : part.boxes) {
            boxes.add(box.movedBy(at));
        }
    }

    /** With room for the flags of the bottom row. */
    int fullHeight() {
        return size.height() + 8;
    }

    /** A diagram shrinks to fit the window only while it can still be read. */
    int leastWidth() {
        return size.width() * 3 / 5;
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
