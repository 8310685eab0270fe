package dev.tributary.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.Name;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.xssf.usermodel.XSSFTable;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetLayoutTest extends SourceFixture {
    private final Book report = Book.of(
            "Sales",
            "",
            ", ID ,Note,Name",
            ",1,,Ana",
            "",
            ",2,,Bo,,checked",
            "",
            ",Total",
            ",<c t='e'><v>#REF!</v></c>",
            "",
            "");

    @Test
    void findsTheHeaderAndDropsTheFooter() {
        assertThat(read(report, "skip-last='2'", "name", "id int32")).containsExactly("name,id", "Ana,1", "Bo,2");
        run(report, "skip-last='2'", "name")
                .succeeds(
                        "has the header on row 3 of sheet \"Data\"",
                        "empty rows skipped",
                        "skip-last dropped rows 8 to 9 of sheet");
        assertThat(read(report, "skip-last='2' empty-rows='keep'", "name", "id"))
                .containsExactly("name,id", "Ana,1", ",", "Bo,2");
        run(report, "", "id int32").fails("a.xlsx:[8,2] sheet \"Data\", cell B8");
    }

    @Test
    void skipSaysWhereTheHeaderIs() {
        assertThat(read(report, "skip='1' skip-last='2'", "name")).containsExactly("name", "Ana", "Bo");
        run(report, "skip='0'", "name").fails("row 1: no header with \"name\"");
        run(report, "", "id", "naame").fails("row 3: the header has no column \"naame\"", "If it is \"Name\"");
    }

    @Test
    void aValueOutsideUndeclaredColumnsIsNotLost() {
        run(report, "skip='2'").fails("row 6: there is a value in column F, outside the table's columns B to D");
        assertThat(read(report, "range='B3:D6'")).containsExactly("ID,Note,Name", "1,,Ana", "2,,Bo");
        assertThat(read(report, "range='$b$4:c' header='false' skip-last='2'"))
                .containsExactly("column1,column2", "1,", "2,");
        assertThat(read(report, "range='Data!D4' header='false'", "who")).containsExactly("who", "Ana");
        run(report, "range='D:D' header='false'", "a", "b").fails("the range has fewer columns");
    }

    @Test
    void rowsAndCellsMayOmitTheirPlaces() {
        Book book = new Book(
                "<row r='5'><c r='C5'><v>1</v></c><c><v>2</v></c></row><row/><row><c><v>3</v></c></row><row><c r='B9'><v>4</v></c></row>");
        assertThat(read(book, "header='false' empty-rows='keep' skip='3'"))
                .containsExactly("column1,column2,column3,column4", ",,,", ",,1,2", ",,,", "3,,,", ",,,", ",4,,");
    }

    @Test
    void aCellThatNamesAnotherRowIsNotMoved() {
        run(new Book("<row r='1'><c r='A1'><v>1</v></c><c r='B12'><v>2</v></c></row>"), "header='false'")
                .fails("the cell \"B12\" is stored in row 1");
        run(new Book("<row><c r='A12'><v>1</v></c><c r='B1'><v>2</v></c></row>"), "header='false'")
                .fails("the cell \"B1\" is stored in row 12");
        assertThat(read(new Book("<row r=\"2\"><c r='A2'><v>1</v></c><c r='B02'><v>2</v></c></row>"), "header='false'"))
                .containsExactly("column1,column2", "1,2");
    }

    @Test
    void aRepeatedHeaderIsNoData() {
        Book joined = Book.of("id,name", "1,Ana", "id,name", "", "id,Bo", "id,name");
        run(joined, "").fails("row 3: the row repeats the header");
        assertThat(read(joined, "on-error='redirect'", "name")).containsExactly("name", "Ana", "Bo");
        assertThat(project.read("errors.csv")).isEqualTo("3,malformed-row,\"id,name\"\n6,malformed-row,\"id,name\"\n");

        Book typed = Book.of("id,name", "1,Ana", "id,name", "", "2,Bo", "id,name");
        assertThat(read(typed, "", "id int32", "name")).containsExactly("id,name", "1,Ana", "2,Bo");
        assertThat(read(typed, "empty-rows='keep'", "id int32", "name"))
                .containsExactly("id,name", "1,Ana", ",", "2,Bo");
        run(typed, "", "id int32").succeeds("repeated headers skipped: 2");

        run(Book.of("id,name", "1,Ana", "ID,Name "), "").fails("row 3: the row repeats the header");
        run(Book.of("2023,2024", "1,2", "2023,2024"), "").fails("row 3: the row repeats the header");
        assertThat(read(Book.of("word", "a", "word"), "")).containsExactly("word", "a", "word");
    }

    @Test
    void resultsThatAreMarkedOutOfDateAreNotRead() throws IOException {
        for (String settings : List.of("fullCalcOnLoad='1'", "calcMode='manual' calcCompleted='0'")) {
            Book book = Book.of("a,b", "1,<c><f>A2*2</f><v>0</v></c>")
                    .replacing("</sheets>", "$0<calcPr " + settings + "/>");
            run(book, "").fails("cell B2: the workbook marks the saved result of this formula as out of date");
            assertThat(read(book, "", "a")).containsExactly("a", "1");
            assertThat(read(book, "trust-formulas='true'")).containsExactly("a,b", "1,0");
        }
        for (Workbook workbook : List.of(new XSSFWorkbook(), new HSSFWorkbook())) {
            Sheet sheet = workbook.createSheet();
            fill(sheet);
            sheet.getRow(2).getCell(1).setCellFormula("A1");
            sheet.setForceFormulaRecalculation(true);
            run(Book.bytesOf(workbook), "").fails("cell B3: the workbook marks");
        }
    }

    @Test
    void theResultsThatXlsxWriterWasGivenAreRead() {
        String zero = "<c><f>A2</f><v>0</v></c>";
        Book book = Book.of("a,b", zero + "," + zero, "<c><f>1+2</f><v>3</v></c>," + zero)
                .replacing("</sheets>", "$0<calcPr calcId='124519' fullCalcOnLoad='1'/>");
        assertThat(read(book, "", "a")).containsExactly("a", "0", "3");
        run(book, "").fails("cell B2: the workbook marks");
    }

    @Test
    void aHeadingWithNoSavedResultIsNotPassedOver() {
        String unsaved = "<c><f>Z1</f></c>";
        run(Book.of(unsaved + "," + unsaved, "a,b", "c,d"), "")
                .fails("cell A1: the heading is a formula with no saved");
        run(Book.of("a," + unsaved, "1,2"), "", "a", "b").fails("cell B1: the heading is a formula with no saved");
        assertThat(read(Book.of(unsaved, "a,b", "1,2"), "")).containsExactly("a,b", "1,2");
    }

    @Test
    void eachFileOfAGlobHasItsOwnHeader() {
        project.write("in/1.xlsx", Book.of("k,v", "1,a").bytes())
                .write("in/2.xlsx", Book.of("title", "V,K", "b,2", "c,0").bytes())
                .write("in/~$1.xlsx", "lock");
        String flow =
                "<excel-source path='in/*.xlsx' file-name-column='file' %s><column name='k' type='int32'/><column name='v'/></excel-source><csv-destination path='out.csv'/>";
        project.runFlow(flow.formatted("")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("k,v,file\n1,a,in/1.xlsx\n2,b,in/2.xlsx\n0,c,in/2.xlsx\n");
        project.runFlow(flow.formatted("sorted-by='k'"))
                .fails("in/2.xlsx:[4,1] sheet \"Data\", row 4: the rows are not sorted by k");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void choosesSheetsAndNames(boolean isXls) throws IOException {
        Workbook workbook = isXls ? new HSSFWorkbook() : new XSSFWorkbook();
        Stream.of("Hidden", "First", "Bo's list ").forEach(name -> fill(workbook.createSheet(name)));
        workbook.setSheetHidden(0, true);
        workbook.setSheetOrder("Bo's list ", 2);
        define(workbook, "Block", -1, "'Bo''s list '!$B$2:$B$3");
        define(workbook, "Block", 1, "First!$A$1:$A$2");
        define(workbook, "Pair", -1, "First!$A$1,First!$B$2");
        byte[] file = Book.bytesOf(workbook);

        assertThat(read(file, "")).startsWith("F00,F01");
        assertThat(read(file, "sheet='hidden'")).startsWith("H00,H01");
        assertThat(read(file, "sheet=\"Bo's list\"")).startsWith("B00,B01");
        assertThat(read(file, "range='block'")).containsExactly("B11", "B21");
        assertThat(read(file, "range='Block' sheet='First'")).containsExactly("F00", "F10");
        run(file, "range='Block' sheet='Hidden'", "a").fails("is on the sheet \"Bo's list \", not \"Hidden\"");
        run(file, "range='Pair'", "a").fails("is not one block of cells");
        run(file, "range='Blocks'", "a").fails("Did you mean \"Block\"?");
        run(file, "sheet='Frist'", "a").fails("there is no sheet \"Frist\"; this workbook has \"Hidden\", \"First\"");
        run(file, "", "B00").fails("If the table is on another sheet, set sheet");
    }

    @Test
    void aTableIsReadWithoutItsTotals() throws IOException {
        XSSFWorkbook workbook = new XSSFWorkbook();
        workbook.createSheet("Notes");
        fill(workbook.createSheet("Prices"));
        XSSFTable table = workbook.getSheetAt(1).createTable(new AreaReference("A1:B3", SpreadsheetVersion.EXCEL2007));
        table.setDisplayName("PriceList");
        table.getCTTable().setTotalsRowCount(1);
        assertThat(read(Book.bytesOf(workbook), "range='PriceList'")).containsExactly("P00,P01", "P10,P11");
    }

    @Test
    void mistakesAreFoundWithoutTheFile() {
        String flow = "<excel-source path='none.xlsx' %s><column name='a'/></excel-source><discard/>";
        project.validateFlow(flow.formatted("range='A1-D9'")).isInvalid("neither a range nor a name");
        project.validateFlow(flow.formatted("range='B3'")).isInvalid("nothing could follow its header");
        project.validateFlow(flow.formatted("range='X!A:B' sheet='Y'")).isInvalid("different sheets");
        project.runFlow(flow.formatted("")).fails("cannot read none.xlsx: there is no such file");
    }

    private static void fill(Sheet sheet) {
        for (int number = 0; number < 3; number++) {
            Row row = sheet.createRow(number);
            for (int column = 0; column < 2; column++) {
                row.createCell(column).setCellValue(sheet.getSheetName().substring(0, 1) + number + column);
            }
        }
    }

    private static void define(Workbook workbook, String text, int scope, String formula) {
        Name name = workbook.createName();
        name.setSheetIndex(scope);
        name.setNameName(text);
        name.setRefersToFormula(formula);
    }
}
