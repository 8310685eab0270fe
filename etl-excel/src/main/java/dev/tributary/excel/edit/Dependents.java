package dev.tributary.excel.edit;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.parts.Links;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.parts.XmlPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.w3c.dom.Element;

/**
 * All that reads the sheets that are written, directly or not: names, formulas, pivot tables and charts. Their ranges
 * follow the new rows, and what they had saved of the old ones goes.
 */
final class Dependents {
    /** Each pass follows a chain of formulas one step backwards. Past both of these, all formulas are taken for stale. */
    private static final int MOST_PASSES = 3;

    private static final long MOST_CELLS = 5_000_000;

    private final WorkbookParts parts;
    private final Resizing resizing;
    private final StaleCells stale = new StaleCells();
    private final Map<String, NewSheet> written = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<KeptSheet> kept = new ArrayList<>();
    private final List<KeptSheet> withFormulas = new ArrayList<>();
    private final List<Element> names = new ArrayList<>();
    private final List<PivotTable> freshPivots = new ArrayList<>();

    Dependents(WorkbookParts parts, Resizing resizing) {
        this.parts = parts;
        this.resizing = resizing;
    }

    /** Sheets are added in the workbook's order, by this or the next. */
    void addWritten(NewSheet sheet) throws IOException {
        stale.addSheet(sheet.name, true);
        written.put(sheet.name, sheet);
        for (String table : new Links(parts, sheet.path).targetsOf("table")) {
            addTable(sheet.name, parts.read(table, "<table/>"));
        }
    }

    void addKept(String name, String path) throws IOException {
        stale.addSheet(name, false);
        if (!parts.had(path)) {
            return;
        }
        KeptSheet sheet = new KeptSheet(name, path, parts, stale, resizing);
        kept.add(sheet);
        if (sheet.mayHaveFormulas()) {
            withFormulas.add(sheet);
        }
        Links links = new Links(parts, path);
        for (String pivot : links.targetsOf("pivotTable")) {
            freshPivots.add(new PivotTable(parts, sheet, pivot));
        }
        for (String target : links.targetsOf("table")) {
            XmlPart table = parts.read(target, "<table/>");
            addTable(name, table);
            for (Element formula : table.all("calculatedColumnFormula")) {
                formula.setTextContent(resizing.inFormula(formula.getTextContent(), name));
                parts.keep(target, table);
            }
        }
    }

    private void addTable(String sheet, XmlPart table) {
        String cells = table.root.getAttribute("ref");
        stale.addName(table.root.getAttribute("displayName"), List.of(new Reference(sheet, cells, Area.read(cells))));
    }

    void addName(Element defined) {
        List<Reference> meaning = Reference.allIn(defined.getTextContent());
        stale.addName(defined.getAttribute("name"), meaning);
        if (Range.read(defined.getTextContent()) == null) {
            resizing.see(meaning, "", 0);
        }
        names.add(defined);
    }

    private void updateName(Element defined) {
        String name = defined.getAttribute("name");
        String formula = defined.getTextContent();
        Range range = Range.read(formula);
        Area area = range == null ? null : range.area();
        String sheet = range == null ? null : range.sheet();
        NewSheet own = sheet == null ? null : written.get(sheet);
        if (own != null && name.equals("_xlnm._FilterDatabase")) {
            defined.setTextContent(formula.substring(0, formula.lastIndexOf('!')) + "!$A$1:$"
                    + Area.letters(own.table().lastColumn()) + "$" + own.table().lastRow());
        } else if (name.startsWith("_xlnm.")) {
            defined.setTextContent(resizing.ofTable(formula, ""));
        } else {
            if (own != null && area != null && !name.startsWith("_xl")) {
                resizing.requireWhole("the name " + Wording.quoted(name), own.name, area);
            }
            defined.setTextContent(
                    area != null && area.isWide() ? resizing.ofTable(formula, "") : resizing.inFormula(formula, ""));
        }
    }

    boolean hasFormulas() {
        return !withFormulas.isEmpty();
    }

    /** {@code wereStale} says that no saved result could be trusted to begin with. */
    void update(boolean wereStale) throws IOException {
        long cells = 0;
        for (long pass = 0, marks = -1; marks != stale.marks(); pass++) {
            marks = stale.marks();
            boolean marksAll = wereStale || (pass >= MOST_PASSES && cells > MOST_CELLS);
            for (KeptSheet sheet : withFormulas) {
                cells += sheet.survey(marksAll);
            }
            for (PivotTable pivot : List.copyOf(freshPivots)) {
                if (pivot.reads(stale)) {
                    freshPivots.remove(pivot);
                    pivot.markCells();
                    pivot.refresh(resizing);
                }
            }
        }
        List<String> charts = parts.ofTypes("drawingml.chart+xml", "chartex+xml");
        for (String chart : charts) {
            for (Element formula : parts.read(chart, "<chartSpace/>").all("f")) {
                resizing.see(Reference.allIn(formula.getTextContent()), "", 0);
            }
        }
        names.forEach(this::updateName);
        kept.forEach(KeptSheet::finish);
        for (String chart : charts) {
            updateChart(chart);
        }
    }

    /** A series has a formula, and beside it a copy of what that gave. */
    private void updateChart(String path) throws IOException {
        XmlPart chart = parts.read(path, "<chartSpace/>");
        for (Element formula : chart.all("f")) {
            if (stale.areReadBy(Reference.allIn(formula.getTextContent()), "", UnaryOperator.identity())) {
                formula.setTextContent(resizing.inFormula(formula.getTextContent(), ""));
                XmlPart.children((Element) formula.getParentNode()).stream()
                        .filter(copy -> copy.getLocalName().endsWith("Cache")
                                || copy.getLocalName().equals("lvl"))
                        .forEach(XmlPart::remove);
                parts.keep(path, chart);
            }
        }
    }
}
