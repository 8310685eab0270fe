package dev.tributary.excel.write;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.w3c.dom.Element;

/** The relationships from one part to others. Paths have no leading slash, and the package itself is the empty one. */
final class Links {
    static final String NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final WorkbookParts parts;
    private final String path;
    private final String folder;
    private final XmlPart part;

    Links(WorkbookParts parts, String source) throws IOException {
        this.parts = parts;
        folder = FilenameUtils.getPath(source);
        path = folder + "_rels/" + FilenameUtils.getName(source) + ".rels";
        part = parts.read(
                path, "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\"/>");
    }

    List<Element> all() {
        return XmlPart.children(part.root);
    }

    Optional<Element> ofKind(String kind) {
        return all().stream().filter(link -> kindOf(link).equals(kind)).findFirst();
    }

    List<String> targetsOf(String kind) {
        return all().stream()
                .filter(link -> kindOf(link).equals(kind))
                .map(this::targetOf)
                .toList();
    }

    Optional<Element> withId(String id) {
        return all().stream().filter(link -> link.getAttribute("Id").equals(id)).findFirst();
    }

    /** The last word of the link's type, such as "styles". */
    static String kindOf(Element link) {
        return FilenameUtils.getName(link.getAttribute("Type"));
    }

    String targetOf(Element link) {
        String target = link.getAttribute("Target").replace('\\', '/');
        return URI.create("/" + folder).resolve(target).getRawPath().substring(1);
    }

    /** {@code target} is relative to the source's folder. */
    Element add(String kind, String target) {
        int number = 1;
        while (withId("rId" + number).isPresent()) {
            number++;
        }
        kept();
        return (Element) part.root.appendChild(
                part.create("Relationship", "Id", "rId" + number, "Type", NAMESPACE + "/" + kind, "Target", target));
    }

    /** Has them written anew, changed or not. */
    Links kept() {
        parts.keep(path, part);
        return this;
    }

    void remove(Element link) {
        XmlPart.remove(link);
        kept();
    }

    /** Takes the part of this kind out of the workbook, if there is one. */
    void dropPart(String kind) {
        ofKind(kind).ifPresent(link -> {
            parts.drop(targetOf(link));
            remove(link);
        });
    }

    String folder() {
        return folder;
    }
}
