package dev.tributary.component.xml;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.xml.parse.ParsedXml;
import dev.tributary.component.xml.parse.XmlFile;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.stream.XMLStreamConstants;

/** The columns of a source that declares none: every attribute and innermost element of a file's first rows. */
final class ColumnFinder {
    private static final int MOST_ROWS = 1000;
    private static final int MOST_COLUMNS = 2000;

    private final ParsedXml file;
    private final Set<String> paths = new LinkedHashSet<>();
    private final Set<String> withText = new HashSet<>();
    private int rows;

    private ColumnFinder(ParsedXml file) {
        this.file = file;
    }

    static List<SourceColumn> find(XmlFile file, RowsPath rowsPath, Position source) {
        ColumnFinder finder = new ColumnFinder(file.events);
        PathTree tree = new PathTree(rowsPath, List.of());
        finder.seekRows(tree.document);
        if (finder.paths.isEmpty()) {
            tree.checkRows(file.shown, false);
            throw RunFailure.data(
                    Position.of(file.shown),
                    "there are no rows with values to take the columns from. Declare the columns.");
        }
        // An element that is empty in one row and has elements in another is no value itself.
        List<String> all = List.copyOf(finder.paths);
        finder.paths.removeIf(path -> !finder.withText.contains(path)
                && all.stream().anyMatch(other -> other.startsWith(path + "/") && !other.startsWith(path + "/@")));
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<SourceColumn> columns = new ArrayList<>();
        for (String path : finder.paths) {
            String own = rowsPath.steps().get(tree.rowDepth() - 1).name();
            String name =
                    path.equals(".") ? own : path.substring(2).replace("@", "").replace('/', '_');
            columns.add(new SourceColumn(source, names.add(name) ? name : path, Type.STRING, path, null, false, false));
        }
        return columns;
    }

    /** Reads to the end of the element at {@code parent}, or until there are rows enough. */
    private void seekRows(PathNode parent) {
        for (int skipped = 0;
                rows < MOST_ROWS && skipped >= 0 && file.next(false) != XMLStreamConstants.END_DOCUMENT; ) {
            PathNode[] named = skipped == 0 && file.reader.isStartElement()
                    ? parent.named(file.reader.getLocalName(), false)
                    : null;
            if (named == null || named.length == 0 || !named[0].enters(parent, file)) {
                skipped += file.reader.isStartElement() ? 1 : file.reader.isEndElement() ? -1 : 0;
            } else if (named[0].children.isEmpty()) {
                rows++;
                collect(".");
            } else {
                seekRows(named[0]);
            }
        }
    }

    private void collect(String path) {
        boolean hasParts = false;
        for (int index = 0; index < file.reader.getAttributeCount(); index++) {
            String name = file.attribute(index).inPaths();
            if (!name.startsWith("xsi:")) {
                paths.add(path + "/@" + name);
                hasParts = true;
            }
        }
        boolean hasText = false;
        for (int event = file.next(true); event != XMLStreamConstants.END_ELEMENT; event = file.next(true)) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                hasParts = true;
                collect(path + "/" + file.reader.getLocalName());
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                hasText |= !file.reader.isWhiteSpace();
            }
        }
        if (hasText) {
            paths.add(path);
            withText.add(path);
        } else if (!hasParts && !path.equals(".")) {
            paths.add(path);
        }
        if (paths.size() > MOST_COLUMNS) {
            throw RunFailure.data(
                    file.position(),
                    "the rows have more than " + Wording.count(MOST_COLUMNS, "column")
                            + ". Check rows, or declare the columns to read.");
        }
    }
}
