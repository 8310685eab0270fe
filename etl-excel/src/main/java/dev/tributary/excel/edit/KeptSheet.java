package dev.tributary.excel.edit;

import static java.util.Objects.requireNonNullElse;

import dev.tributary.excel.cells.Area;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.xlsx.PartCursor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/** A sheet that stays. It is streamed, to find the results that are out of date and again to leave them out. */
final class KeptSheet {
    /** The elements that hold a formula: of a cell or a sparkline, of conditional formatting, and of a validation. */
    static final Set<String> FORMULAS = Set.of("f", "formula", "formula1", "formula2");

    final String name;
    final String path;
    private final WorkbookParts parts;
    private final StaleCells stale;
    private final Resizing resizing;
    private final List<Area> stalePivots = new ArrayList<>();
    private boolean changes;

    KeptSheet(String name, String path, WorkbookParts parts, StaleCells stale, Resizing resizing) {
        this.name = name;
        this.path = path;
        this.parts = parts;
        this.stale = stale;
        this.resizing = resizing;
    }

    /** Looks only for a tag that begins with f, which is several times as fast as parsing. */
    boolean mayHaveFormulas() throws IOException {
        if (parts.isPlainSheet(path)) {
            return false;
        }
        try (InputStream xml = parts.stream(path)) {
            byte[] bytes = new byte[1 << 16];
            byte before = 0;
            for (int count; (count = xml.read(bytes)) >= 0; ) {
                for (int at = 0; at < count; before = bytes[at++]) {
                    // In UTF-16 the byte before it is 0.
                    if (bytes[at] == 'f' && (before == '<' || before == ':' || before == 0)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    void markPivot(Area cells) {
        stale.mark(name, cells);
        stalePivots.add(cells);
        changes = true;
    }

    /** Marks the formulas that read stale cells, or else all. Returns how many cells it went through. */
    long survey(boolean marksAll) throws IOException {
        long[] cells = {0};
        Set<String> staleShares = new HashSet<>();
        PartCursor.walkSheet(parts.stream(path), sheet -> {
            for (boolean isInCells = true; sheet.next(); ) {
                isInCells &= !sheet.ends("sheetData");
                cells[0] += sheet.begins("c") ? 1 : 0;
                if (isInCells && sheet.begins("f")) {
                    surveyCell(sheet, marksAll, staleShares);
                } else if (!isInCells && sheet.xml.isCharacters()) {
                    resizing.see(Reference.allIn(sheet.xml.getText()), name, 0);
                    changes |= !resizing.inFormula(sheet.xml.getText(), name).equals(sheet.xml.getText());
                }
            }
        });
        return cells[0];
    }

    /** A shared formula is spelt in its first cell alone, and is stale in all of them or in none. */
    private void surveyCell(PartCursor sheet, boolean marksAll, Set<String> staleShares) throws XMLStreamException {
        if (stale.has(name, sheet.row(), sheet.column())
                && !sheet.attribute("t").equals("shared")) {
            return;
        }
        Area cell = Area.of(sheet.row(), sheet.column());
        Area filled = requireNonNullElse(Area.read(sheet.attribute("ref")), cell);
        String kind = sheet.attribute("t");
        String share = kind.equals("shared") ? sheet.attribute("si") : null;
        List<Reference> formula = Reference.allIn(sheet.xml.getElementText());
        formula.forEach(reference -> resizing.refuseMisled(reference, name, cell.firstRow(), cell.firstColumn()));
        resizing.see(formula, name, share == null ? 0 : Math.max(0, filled.lastRow() - cell.lastRow()));
        if (marksAll
                || kind.equals("dataTable")
                || staleShares.contains(share)
                || stale.areReadBy(formula, name, area -> share == null ? area : sweep(area, cell, filled))) {
            if (share != null) {
                staleShares.add(share);
            }
            if (!stale.has(name, cell.firstRow(), cell.firstColumn())) {
                stale.mark(name, share == null ? filled : cell);
            }
            changes = true;
        }
    }

    private static Area sweep(Area area, Area from, Area over) {
        return new Area(
                area.firstRow(),
                area.firstColumn() - Math.max(0, from.firstColumn() - over.firstColumn()),
                Math.min(area.lastRow(), Area.MOST_ROWS) + Math.max(0, over.lastRow() - from.lastRow()),
                area.lastColumn() + Math.max(0, over.lastColumn() - from.lastColumn()));
    }

    void finish() {
        if (changes) {
            parts.rewrite(path, this::copy);
        }
    }

    private void copy(InputStream old, OutputStream target) throws IOException {
        PartCursor.walkSheet(old, sheet -> {
            XMLStreamWriter2 out = PartCursor.writerTo(target);
            for (boolean isFormula = false; sheet.next(); ) {
                if (sheet.begins("c") && stale.has(name, sheet.row(), sheet.column()) && !isPivotLabel(sheet)) {
                    copyWithoutValue(sheet, out);
                } else if (isFormula && sheet.xml.isCharacters()) {
                    out.writeCharacters(resizing.inFormula(sheet.xml.getText(), name));
                } else {
                    out.copyEventFromReader(sheet.xml, false);
                }
                isFormula = sheet.xml.isStartElement() && FORMULAS.contains(sheet.xml.getLocalName());
            }
            out.flush();
        });
    }

    private boolean isPivotLabel(PartCursor sheet) {
        return List.of("s", "inlineStr").contains(sheet.attribute("t"))
                && stalePivots.stream().anyMatch(cells -> cells.hasRow(sheet.row()) && cells.hasColumn(sheet.column()));
    }

    /** A cell that an array formula or a pivot table fills has no formula, so without a value it would pass for empty. */
    private void copyWithoutValue(PartCursor sheet, XMLStreamWriter2 out) throws XMLStreamException {
        XMLStreamReader2 xml = sheet.xml;
        String prefix = xml.getPrefix();
        String namespace = xml.getNamespaceURI();
        out.writeStartElement(prefix, "c", namespace);
        for (String kept : List.of("r", "s", "cm")) {
            if (!sheet.attribute(kept).isEmpty()) {
                out.writeAttribute(kept, sheet.attribute(kept));
            }
        }
        for (boolean hasContent = false; xml.nextTag() == XMLStreamReader2.START_ELEMENT; hasContent = true) {
            if (sheet.begins("f")) {
                out.copyEventFromReader(xml, false);
                out.writeCharacters(resizing.inFormula(xml.getElementText(), name));
                out.writeEndElement();
            } else {
                xml.skipElement();
                if (!hasContent) {
                    out.writeAttribute("t", "e");
                    out.writeStartElement(prefix, "v", namespace);
                    out.writeCharacters("#N/A");
                    out.writeEndElement();
                }
            }
        }
        out.writeEndElement();
    }
}
