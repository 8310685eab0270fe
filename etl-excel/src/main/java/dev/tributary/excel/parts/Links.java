package dev.tributary.excel.parts;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.poi.openxml4j.opc.PackageNamespaces;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;
import org.w3c.dom.Element;

/** The relationships from one part to others. Paths have no leading slash, and the package itself is the empty one. */
public final class Links {
    public static final String NAMESPACE = PackageRelationshipTypes.CORE_PROPERTIES_ECMA376_NS;

    private final WorkbookParts parts;
    private final String path;
    private final String folder;
    private final XmlPart part;

    public Links(WorkbookParts parts, String source) throws IOException {
        this.parts = parts;
        folder = FilenameUtils.getPath(source);
        path = folder + "_rels/" + FilenameUtils.getName(source) + ".rels";
        part = parts.read(path, "<Relationships xmlns=\"" + PackageNamespaces.RELATIONSHIPS + "\"/>");
    }

    public List<Element> all() {
        return XmlPart.children(part.root);
    }

    private Stream<Element> ofKind(String kind) {
        return all().stream().filter(link -> kindOf(link).equals(kind));
    }

    /** The paths of the parts that it links to in this way. */
    public List<String> targetsOf(String kind) {
        return ofKind(kind).map(this::targetOf).toList();
    }

    public Optional<String> firstTargetOf(String kind) {
        return ofKind(kind).findFirst().map(this::targetOf);
    }

    public Optional<Element> withId(String id) {
        return all().stream().filter(link -> link.getAttribute("Id").equals(id)).findFirst();
    }

    /** The last word of the link's type, such as "styles". */
    public static String kindOf(Element link) {
        return FilenameUtils.getName(link.getAttribute("Type"));
    }

    public String targetOf(Element link) {
        String target = link.getAttribute("Target").replace('\\', '/');
        return URI.create("/" + folder).resolve(target).getRawPath().substring(1);
    }

    /** Declares a new part, under the first free name in the source's folder that begins with {@code stem}. */
    public Element add(String kind, String stem, String contentType) {
        String target = stem + ".xml";
        for (int suffix = 1; parts.has(folder + target); suffix++) {
            target = stem + suffix + ".xml";
        }
        parts.declare(folder + target, contentType);
        int number = 1;
        while (withId("rId" + number).isPresent()) {
            number++;
        }
        kept();
        return (Element) part.root.appendChild(
                part.create("Relationship", "Id", "rId" + number, "Type", NAMESPACE + "/" + kind, "Target", target));
    }

    /** The path of the part of this kind, which is added if there is none. */
    public String require(String kind, String stem, String contentType) {
        return firstTargetOf(kind).orElseGet(() -> targetOf(add(kind, stem, contentType)));
    }

    /** Has them written anew, changed or not. */
    public Links kept() {
        parts.keep(path, part);
        return this;
    }

    public void remove(Element link) {
        XmlPart.remove(link);
        kept();
    }

    /** Takes the part of this kind out of the workbook, if there is one. */
    public void dropPart(String kind) {
        ofKind(kind).findFirst().ifPresent(link -> {
            parts.drop(targetOf(link));
            remove(link);
        });
    }
}
