package dev.tributary.component.xml;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.xml.parse.XmlEvents;
import dev.tributary.component.xml.parse.XmlFile;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RowLimit;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Walks one file through a {@link PathTree}, and hands each row and each ancestor's value to {@link XmlRows}. */
final class XmlScanner {
    /** Bounds the time between two chances to cancel, in a file with few rows. */
    private static final int MOST_EVENTS = 1 << 20;

    private final XmlEvents xml;
    private final XmlRows rows;
    private final int rowDepth;
    private final Capture[] captures;
    private final RowMarkup markup = new RowMarkup();
    private final boolean keepsMarkup;
    private final int markedDepth;
    private @Nullable Position lastMark;

    /** The nodes that the open elements match, outermost first; those of depth d begin at {@code starts[d]}. */
    private PathNode[] open = new PathNode[16];

    private int openCount = 1;

    private final List<Capture> reading = new ArrayList<>();
    private int[] starts = new int[16];
    private int depth;

    /** How many of the open elements are on the way to the rows. */
    private int depthOnWay;

    private boolean isFull;
    private @Nullable Position rowStart;

    /** It notes where the elements of {@code markedDepth} end. */
    XmlScanner(XmlEvents xml, PathTree tree, XmlRows rows, boolean keepsMarkup, int markedDepth) {
        this.markedDepth = markedDepth;
        this.xml = xml;
        this.rows = rows;
        rowDepth = tree.rowDepth();
        captures = tree.captures.toArray(Capture[]::new);
        this.keepsMarkup = keepsMarkup;
        open[0] = tree.document;
    }

    /** Reads about a batch, and returns false at the end of the file. */
    boolean advance() {
        for (int events = 0; events < MOST_EVENTS && !isFull; events++) {
            if (!readEvent()) {
                return false;
            }
        }
        isFull = false;
        return true;
    }

    private boolean readEvent() {
        int event = xml.next(!reading.isEmpty() || (keepsMarkup && depthOnWay == rowDepth));
        switch (event) {
            case XMLStreamConstants.START_ELEMENT -> start();
            case XMLStreamConstants.END_ELEMENT -> end();
            case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> text();
            default -> {}
        }
        return event != XMLStreamConstants.END_DOCUMENT;
    }

    /** Where the last end tag of the marked depth begins. */
    Position lastMark() {
        return Objects.requireNonNull(lastMark);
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
            for (PathNode node : parent.named(xml.element().local(), false)) {
                if (node.enters(parent, xml)) {
                    enter(node);
                }
            }
        }
        noteMarkup(XMLStreamConstants.START_ELEMENT);
    }

    private void enter(PathNode node) {
        if (openCount == open.length) {
            open = Arrays.copyOf(open, 2 * openCount);
        }
        open[openCount++] = node;
        if (node.leadsToRows && ++depthOnWay == rowDepth) {
            rowStart = xml.position();
        }
        boolean isNil = xml.attributeCount() > 0 && readAttributes(node);
        for (Capture capture : node.captures) {
            capture.begin(depth, isNil);
            reading.add(capture);
        }
    }

    /** Returns whether they say that the element is nil. */
    private boolean readAttributes(PathNode node) {
        boolean isNil = false;
        for (int index = 0, count = xml.attributeCount(); index < count; index++) {
            String name = xml.attribute(index).inPaths();
            isNil |= name.equals("xsi:nil") && isTrue(xml.attributeValue(index).strip());
            for (PathNode attribute : node.named(name, true)) {
                attribute.wasMet = true;
                for (Capture capture : attribute.captures) {
                    capture.begin(0, false);
                    xml.appendAttribute(index, capture.text);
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
            capture.append(xml, depth);
            if (capture.characters > XmlFile.LONGEST_VALUE) {
                throw RunFailure.data(
                        xml.position(),
                        Wording.quoted(capture.path.written()) + " is longer than " + RowLimit.described()
                                + ". Check the path, or leave the column out.");
            }
        }
        noteMarkup(XMLStreamConstants.CHARACTERS);
    }

    private void end() {
        noteMarkup(XMLStreamConstants.END_ELEMENT);
        while (!reading.isEmpty() && reading.get(reading.size() - 1).depth == depth) {
            Capture capture = reading.remove(reading.size() - 1);
            capture.depth = 0;
            complete(capture);
        }
        if (depth == depthOnWay) {
            leaveWay();
        }
        if (depth == markedDepth) {
            lastMark = xml.position();
        }
        openCount = starts[depth--];
    }

    /** An ancestor's value serves many rows, some of which may have gone on, so trouble with it is no row error. */
    private void complete(Capture capture) {
        if (capture.path.anchor() < rowDepth) {
            String trouble = capture.trouble();
            if (trouble != null) {
                throw RunFailure.data(xml.position(), trouble + ". Correct the path or the file.");
            }
            rows.settle(capture);
        }
    }

    private void leaveWay() {
        if (depth == rowDepth) {
            rows.add(requireNonNull(rowStart), markup.text());
            markup.clear();
            isFull = rows.isFull();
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

    private void noteMarkup(int event) {
        if (keepsMarkup && depthOnWay == rowDepth) {
            markup.add(event, xml);
        }
    }
}
