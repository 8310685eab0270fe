package dev.tributary.tools.init;

import dev.tributary.component.xml.XmlOutline;
import dev.tributary.component.xml.XmlSource;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.storage.StoredFile;
import dev.tributary.tools.init.layout.XmlColumns;
import dev.tributary.tools.init.layout.XmlShape;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the rows and the columns of XML files. */
record XmlSurvey(List<StoredFile> files) {
    private static final int MOST_COLUMNS = 2000;

    /** More repeats than this are a table of their own, even if that leaves out parents that have none. */
    private static final int MANY = 30;

    Draft fill(Draft draft, @Nullable String wantedRows) {
        Charset encoding = draft.set("rows", "/*").as(XmlSource.class).encoding();
        XmlShape document = new XmlShape(null, "");
        for (StoredFile file : files) {
            document.count++;
            XmlOutline.walk(file, encoding, document);
        }
        if (document.values() == 0) {
            throw RunFailure.data(
                    Position.of(files.get(0).shown()),
                    "there are no values here to take the columns from. Start from a file that has some.");
        }
        XmlShape rows = wantedRows == null ? rowsIn(document) : at(wantedRows, document);
        XmlColumns columns = new XmlColumns(rows);
        files.forEach(file -> XmlOutline.walk(file, encoding, columns.visitor(document)));
        draft.set("rows", rows.path()).fields.addAll(columns.fields());
        String choose = " To read other rows, name them after the file, as in "
                + files.get(0).shown() + "#";
        if (draft.fields.size() > MOST_COLUMNS) {
            throw new Mistake("the elements at " + rows.path() + " would have more than "
                    + Wording.count(MOST_COLUMNS, "column") + "." + choose + rows.path() + "/NAME.");
        }
        List<String> left = columns.left.stream()
                .sorted(Comparator.comparingLong(XmlShape::values).reversed())
                .map(XmlShape::path)
                .toList();
        if (!left.isEmpty()) {
            draft.remarks.add("The rows are " + rows.path() + ". These repeat too, and are not read: "
                    + Wording.list(left) + "." + choose + left.get(0) + ".");
        }
        for (XmlShape shape = rows; shape.parent != null; shape = shape.parent) {
            long lacking = shape.parent.count - shape.parents;
            if (lacking > 0) {
                draft.remarks.add("There is no " + shape.name + ", and so no row, in "
                        + Wording.count(lacking, shape.parent.parent == null ? "file" : shape.parent.name + " element")
                        + ".");
            }
        }
        draft.chooseTypes(DotDoubt.NONE, false);
        return draft;
    }

    private XmlShape at(String path, XmlShape document) {
        return document.descendants()
                .filter(shape -> shape.path().equals(path))
                .findFirst()
                .orElseThrow(() -> new Mistake(files.get(0).shown() + " has no elements at " + path + ". "
                        + Wording.suggest(
                                path, document.descendants().map(XmlShape::path).toList())));
    }

    /** The list with the most values in it, or the list within that. Without one, the file is a single record. */
    private static XmlShape rowsIn(XmlShape document) {
        return innermost(largestListIn(document).orElseGet(() -> onlyRecord(document)));
    }

    private static XmlShape innermost(XmlShape rows) {
        return linesOf(rows).map(XmlSurvey::innermost).orElse(rows);
    }

    /** A list may happen to have one item, and then only its name shows it. */
    private static boolean isList(XmlShape shape) {
        return shape.repeats()
                || (!shape.parts().isEmpty() && shape.name.matches("item|entry|row|record|.*Line|Ntry"))
                || (shape.parent != null && shape.parent.name.matches("(?i)\\Q" + shape.name + "\\E(s|Set)"));
    }

    private static XmlShape onlyRecord(XmlShape shape) {
        XmlShape only =
                shape.children().size() == 1 ? shape.children().iterator().next() : null;
        return only != null && (shape.parent == null || only.values() > 1) ? onlyRecord(only) : shape;
    }

    /** Records within each of these that hold most of their values, as an order's lines do. */
    private static Optional<XmlShape> linesOf(XmlShape outer) {
        return largestListIn(outer)
                .filter(inner -> inner.mostInParent > XmlShape.MOST_REPEATS
                        || ((inner.key() == null || (outer.count == 1 && inner.values() > 2 * inner.count))
                                && 2 * inner.values() >= outer.values()
                                && (inner.mostInParent > MANY
                                        || (inner.values() >= 2 * inner.count && isInEach(inner, outer)))));
    }

    private static boolean isInEach(XmlShape inner, XmlShape outer) {
        return inner.equals(outer)
                || (inner.parent != null && inner.parents == inner.parent.count && isInEach(inner.parent, outer));
    }

    /** Of equals the first, which is the outermost. */
    private static Optional<XmlShape> largestListIn(XmlShape outer) {
        return outer.descendants().filter(XmlSurvey::isList).max(Comparator.comparingLong(XmlShape::values));
    }
}
