package dev.tributary.excel.parts;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.transform.TransformerException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.poi.ooxml.util.DocumentHelper;
import org.apache.poi.util.XMLHelper;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A small part of a workbook, held as a tree so that whatever is not changed in it is kept. */
public final class XmlPart {
    public final Element root;
    private final Document document;

    public XmlPart(byte[] xml) throws IOException {
        try {
            document = DocumentHelper.readDocument(new ByteArrayInputStream(xml));
        } catch (SAXException malformed) {
            throw new IOException(malformed.getMessage(), malformed);
        }
        root = document.getDocumentElement();
    }

    public static List<Element> children(Element parent) {
        List<Element> found = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element) {
                found.add(element);
            }
        }
        return found;
    }

    public static Element remove(Element element) {
        return (Element) element.getParentNode().removeChild(element);
    }

    /** The elements of this name at any depth, or all for {@code *}. */
    public List<Element> all(String name) {
        NodeList found = root.getElementsByTagNameNS("*", name);
        return IntStream.range(0, found.getLength())
                .mapToObj(index -> (Element) found.item(index))
                .toList();
    }

    public Optional<Element> find(String name) {
        return children(root).stream()
                .filter(child -> child.getLocalName().equals(name))
                .findFirst();
    }

    /** The root's child of this name. If there is none, it is put after those that the schema has before it. */
    public Element section(String name, String... earlier) {
        return find(name).orElseGet(() -> {
            Node before = root.getFirstChild();
            for (Element child : children(root)) {
                before = List.of(earlier).contains(child.getLocalName()) ? child.getNextSibling() : before;
            }
            return (Element) root.insertBefore(create(name), before);
        });
    }

    /** {@code attributes} are names and values in turn. */
    public Element create(String name, Object... attributes) {
        String prefix = root.getPrefix() == null ? "" : root.getPrefix() + ":";
        return set(document.createElementNS(root.getNamespaceURI(), prefix + name), attributes);
    }

    public static Element set(Element element, Object... attributes) {
        for (int at = 0; at < attributes.length; at += 2) {
            element.setAttributeNS(null, (String) attributes[at], attributes[at + 1].toString());
        }
        return element;
    }

    public byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            XMLHelper.newTransformer().transform(new DOMSource(document), new StreamResult(bytes));
        } catch (TransformerException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
        return bytes.toByteArray();
    }
}
