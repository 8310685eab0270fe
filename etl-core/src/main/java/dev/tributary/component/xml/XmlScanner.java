package dev.tributary.component.xml;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/** Walks one file through a {@link PathTree}, and hands each row and each ancestor's value to {@link XmlRows}. */
final class XmlScanner {
    /** Bounds the time between two chances to cancel, in a file with few rows. */
    private static final int MOST_EVENTS = 1 << 20;

    private final XmlFile file;
    private final XMLStreamReader reader;
    private final XmlRows rows;
    private final int rowDepth;
    private final Capture[] captures;
    private final RowMarkup markup = new RowMarkup();
    private final boolean keepsMarkup;
    private final int markedDepth;
    private Position lastMark;

    /** The nodes that the open elements match, outermost first; those of depth d begin at {@code starts[d]}. */
    private PathNode[] open = new PathNode[16];

    private int openCount = 1;

    private final List<Capture> reading = new ArrayList<>();
    private int[] starts = new int[16];
    private int depth;

    /** How many of the open elements are on the way to the rows. */
    private int depthOnWay;

    private long line;
    private long column;

    /** It notes where the elements of {@code markedDepth} end. */
    XmlScanner(XmlFile file, PathTree tree, XmlRows rows, boolean keepsMarkup, int markedDepth) {
        this.markedDepth = markedDepth;
        lastMark = Position.of(file.shown);
        this.file = file;
        this.rows = rows;
        reader = file.reader;
        rowDepth = tree.rowDepth();
        captures = tree.captures.toArray(Capture[]::new);
        this.keepsMarkup = keepsMarkup;
        open[0] = tree.document;
    }

    /** Reads about a batch, and returns false at the end of the file. */
    boolean advance() {
        for (int events = 0; events < MOST_EVENTS && !rows.isFull(); events++) {
            switch (file.next(!reading.isEmpty() || (keepsMarkup && depthOnWay == rowDepth))) {
                case XMLStreamConstants.START_ELEMENT -> start();
                case XMLStreamConstants.END_ELEMENT -> end();
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> text();
                case XMLStreamConstants.END_DOCUMENT -> {
                    return false;
                }
                default -> {}
            }
        }
        return true;
    }

    /** Where the last end tag of the marked depth begins. */
    Position lastMark() {
        return lastMark;
    }

    private void start() {
        for (int index = 0; index < reading.size(); index++) {
            reading.get(index).hasElements = true;
        }
        int from = starts[depth];
        int to = openCount;
        if (++depth == starts.length) {
            starts = Arrays.copyOf(starts, 2 * depth);
        }
        starts[depth] = to;
        for (int index = from; index < to; index++) {
            PathNode parent = open[index];
            for (PathNode node : parent.named(reader.getLocalName(), false)) {
                if (node.enters(parent, reader)) {
                    enter(node);
                }
            }
        }
        noteMarkup();
    }

    private void enter(PathNode node) {
        if (openCount == open.length) {
            open = Arrays.copyOf(open, 2 * openCount);
        }
        open[openCount++] = node;
        if (node.leadsToRows && ++depthOnWay == rowDepth) {
            Location place = reader.getLocation();
            line = place.getLineNumber();
            column = place.getColumnNumber();
        }
        boolean isNil = reader.getAttributeCount() > 0 && readAttributes(node);
        for (Capture capture : node.captures) {
            capture.begin(depth, isNil);
            reading.add(capture);
        }
    }

    /** Returns whether they say that the element is nil. */
    private boolean readAttributes(PathNode node) {
        boolean isNil = false;
        for (int index = 0, count = reader.getAttributeCount(); index < count; index++) {
            String name = PathStep.attributeName(reader, index);
            isNil |= name.equals("xsi:nil")
                    && isTrue(reader.getAttributeValue(index).strip());
            for (PathNode attribute : node.named(name, true)) {
                attribute.wasMet = true;
                for (Capture capture : attribute.captures) {
                    capture.begin(0, false);
                    capture.text.append(reader.getAttributeValue(index));
                    complete(capture);
                }
            }
        }
        return isNil;
    }

    private static boolean isTrue(String value) {
        return value.equals("true") || value.equals("1");
    }

    private void text() {
        for (int index = 0; index < reading.size(); index++) {
            Capture capture = reading.get(index);
            capture.append(reader, depth);
            if (capture.text.length() > XmlFile.LONGEST_VALUE) {
                throw RunFailure.data(
                        file.position(),
                        Wording.quoted(capture.path.written()) + " is longer than the limit of "
                                + Wording.count(XmlFile.LONGEST_VALUE, "character")
                                + ". Check the path, or leave the column out.");
            }
        }
        noteMarkup();
    }

    private void end() {
        noteMarkup();
        while (!reading.isEmpty() && reading.get(reading.size() - 1).depth == depth) {
            Capture capture = reading.remove(reading.size() - 1);
            capture.depth = 0;
            complete(capture);
        }
        if (depth == depthOnWay) {
            leaveWay();
        }
        if (depth == markedDepth) {
            lastMark = file.position();
        }
        openCount = starts[depth--];
    }

    /** An ancestor's value serves many rows, some of which may have gone on, so trouble with it is no row error. */
    private void complete(Capture capture) {
        if (capture.path.anchor() < rowDepth) {
            String trouble = capture.trouble();
            if (trouble != null) {
                throw RunFailure.data(file.position(), trouble + ". Correct the path or the file.");
            }
            rows.settle(capture);
        }
    }

    private void leaveWay() {
        if (depth == rowDepth) {
            rows.add(line, column, markup.text());
            markup.clear();
        }
        for (Capture capture : captures) {
            if (capture.path.anchor() == depth) {
                capture.matches = 0;
                if (depth < rowDepth) {
                    rows.settle(capture);
                }
            }
        }
        depthOnWay--;
    }

    private void noteMarkup() {
        if (keepsMarkup && depthOnWay == rowDepth) {
            markup.add(reader);
        }
    }
}
