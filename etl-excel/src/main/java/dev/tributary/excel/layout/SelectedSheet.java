package dev.tributary.excel.layout;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.CellText;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.cells.Workbook.Name;
import dev.tributary.excel.cells.Workbook.Sheet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sheet and the cells that a source's attributes come to in one workbook. */
public record SelectedSheet(Workbook workbook, Sheet sheet, Area area) {
    public static SelectedSheet in(Workbook workbook, @Nullable String sheet, @Nullable Range range) {
        String named = range != null && range.sheet() != null ? range.sheet() : sheet;
        Sheet chosen = named == null ? null : sheetNamed(named, workbook);
        if (range != null && range.area() == null) {
            return ofName(range.text(), chosen, workbook);
        }
        return new SelectedSheet(
                workbook,
                chosen == null ? firstVisible(workbook) : chosen,
                range == null ? Area.WHOLE_SHEET : requireNonNull(range.area()));
    }

    /** Such as {@code sheet "Orders" in a.xlsx}. */
    public String describe() {
        return position().within() + " in " + workbook.shown;
    }

    /** A row's cells as text, from the left of the area. */
    public List<String> texts(Cells cells, int row) {
        return new CellText(cells, workbook, 0).row(row, area.firstColumn());
    }

    Position position() {
        return new Position(workbook.shown, 0, 0, "sheet " + Wording.quoted(sheet.name()));
    }

    public Position ofRow(int row) {
        return rowPlaces().apply(row);
    }

    /** It may be kept for a whole flow, since it does not hold on to the workbook. */
    public IntFunction<Position> rowPlaces() {
        Position whole = position();
        int left = area.firstColumn();
        return row -> new Position(whole.file(), row, left, whole.within() + ", row " + row);
    }

    Position ofCorner(Area cells) {
        return ofCell(cells.firstRow(), cells.firstColumn());
    }

    public Position ofCell(int row, int column) {
        return new Position(workbook.shown, row, column, position().within() + ", cell " + Area.nameOf(row, column));
    }

    private static Sheet firstVisible(Workbook workbook) {
        return workbook.visibleSheets().stream()
                .findFirst()
                .orElseThrow(() -> Unreadable.because(
                        workbook.shown,
                        "this workbook has no visible sheet of cells. Set sheet to read a hidden one."));
    }

    /** A space at the end of a sheet's name cannot be seen on its tab. */
    private static Sheet sheetNamed(String name, Workbook workbook) {
        List<Sheet> sheets = workbook.sheets;
        List<String> names =
                sheets.stream().map(sheet -> Wording.quoted(sheet.name())).toList();
        List<Sheet> alike = sheets.stream()
                .filter(sheet -> sheet.name().strip().equalsIgnoreCase(name.strip()))
                .toList();
        Sheet found = alike.stream()
                .filter(sheet -> alike.size() == 1 || sheet.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Unreadable.because(
                        workbook.shown,
                        "there is no sheet " + Wording.quoted(name) + "; this workbook has " + Wording.list(names)
                                + ". Set sheet to one of them."));
        if (!found.hasCells()) {
            throw Unreadable.because(
                    workbook.shown,
                    Wording.quoted(name) + " is a chart or a macro sheet. Set sheet to one that has cells.");
        }
        return found;
    }

    /** As in Excel, a name of the chosen sheet hides the workbook's own. */
    private static SelectedSheet ofName(String wanted, @Nullable Sheet chosen, Workbook workbook) {
        List<Name> all = workbook.names();
        List<Name> alike = all.stream()
                .filter(name -> name.name().equalsIgnoreCase(wanted))
                .toList();
        if (alike.isEmpty()) {
            List<String> known = all.stream()
                    .map(Name::name)
                    .filter(name -> !name.startsWith("_"))
                    .distinct()
                    .toList();
            throw Unreadable.because(
                    workbook.shown,
                    "there is no range or table named " + Wording.quoted(wanted) + ". "
                            + (known.isEmpty()
                                    ? "Define it, or write range like A1:D20."
                                    : Wording.suggest(wanted, known)));
        }
        Name name = alike.stream()
                .filter(candidate -> Objects.equals(candidate.scope(), chosen))
                .findFirst()
                .or(() -> alike.stream()
                        .filter(candidate -> candidate.scope() == null || alike.size() == 1)
                        .findFirst())
                .orElseThrow(() -> Unreadable.because(
                        workbook.shown,
                        "several sheets have a range named " + Wording.quoted(wanted) + ". Set sheet to one of them."));
        Range target = name.target();
        if (target == null || target.area() == null || target.sheet() == null) {
            throw Unreadable.because(
                    workbook.shown,
                    "the name " + Wording.quoted(wanted)
                            + " is not one block of cells in this workbook. Define it again, or write range like A1:D20.");
        }
        Sheet sheet = sheetNamed(target.sheet(), workbook);
        if (chosen != null && !chosen.equals(sheet)) {
            throw Unreadable.because(
                    workbook.shown,
                    "the range " + Wording.quoted(wanted) + " is on the sheet " + Wording.quoted(sheet.name())
                            + ", not " + Wording.quoted(chosen.name()) + ". Remove sheet, or correct it.");
        }
        return new SelectedSheet(workbook, sheet, target.area());
    }
}
