package dev.tributary.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.DataConsolidateFunction;
import org.apache.poi.ss.usermodel.DataValidationHelper;
import org.apache.poi.ss.usermodel.Hyperlink;
import org.apache.poi.ss.usermodel.Name;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellRangeAddressList;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xddf.usermodel.chart.AxisPosition;
import org.apache.poi.xddf.usermodel.chart.ChartTypes;
import org.apache.poi.xddf.usermodel.chart.XDDFChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSourcesFactory;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFTable;
import org.apache.poi.xssf.usermodel.XSSFTableColumn;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTCellFormula;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STCellFormulaType;

/** The sheet Data has three rows under its header, with the amounts 1, 2 and 3. It gets five, with 10 to 50. */
@Tag("slow")
class ReplacedSheetTest {
    private final XSSFWorkbook old = new XSSFWorkbook();
    private final XSSFSheet data = old.createSheet("Data");
    private final XSSFSheet summary = old.createSheet("Bo's sums");
    private Project project;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder);
        cell(data, "A1").setCellValue("Region");
        cell(data, "B1").setCellValue("Amount");
        for (int row = 2; row <= 4; row++) {
            cell(data, "A" + row).setCellValue("old");
            cell(data, "B" + row).setCellValue(row - 1);
        }
    }

    private static XSSFCell cell(XSSFSheet sheet, String place) {
        CellReference at = new CellReference(place);
        return (XSSFCell) CellUtil.getCell(CellUtil.getRow(at.getRow(), sheet), at.getCol());
    }

    /** With 6 as its saved result. */
    private static CTCellFormula formula(XSSFSheet sheet, String place, String text) {
        cell(sheet, place).setCellValue(6);
        CTCellFormula formula = cell(sheet, place).getCTCell().addNewF();
        formula.setStringValue(text);
        return formula;
    }

    private static AreaReference area(String cells) {
        return new AreaReference(cells, SpreadsheetVersion.EXCEL2007);
    }

    private void define(String text, String formula) {
        Name name = old.createName();
        name.setNameName(text);
        name.setRefersToFormula(formula);
    }

    private Result replace() throws IOException {
        project.write("a.xlsx", Book.bytesOf(old));
        return replaceAgain(5);
    }

    private Result replaceAgain(int rows) {
        return project.write(
                        "in.csv",
                        IntStream.rangeClosed(1, rows)
                                .mapToObj(row -> "r" + row + "," + 10 * row + ",x\n")
                                .collect(Collectors.joining("", "Region,Amount,Note\n", "")))
                .runFlow(
                        "<csv-source path='in.csv'><column name='Region'/><column name='Amount' type='int32'/><column name='Note'/></csv-source>"
                                + "<excel-destination path='a.xlsx' sheet='Data'/>");
    }

    private XSSFWorkbook written() throws IOException {
        return new XSSFWorkbook(
                new ByteArrayInputStream(Files.readAllBytes(project.folder().resolve("a.xlsx"))));
    }

    private String part(String path) throws IOException {
        try (ZipFile zip = new ZipFile(project.folder().resolve("a.xlsx").toFile())) {
            ZipEntry entry = zip.getEntry("xl/" + path);
            return entry == null ? null : new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
        }
    }

    private Result read(String range) {
        return project.runFlow("<excel-source path='a.xlsx' sheet=\"Bo's sums\" header='false' range='" + range
                + "'/><csv-destination path='out.csv' header='false'/>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SUM(Data!B:B)                      | SUM(Data!B:B)                      | 150
            SUM(Data!B2:B4)                    | SUM(Data!B2:B6)                    | 150
            SUM('data'!$B$1:$B$5)              | SUM('data'!$B$1:$B$6)              | 150
            SUM(Data!B2:B100)                  | SUM(Data!B2:B100)                  | 150
            SUM(Data!B2:B3)                    | SUM(Data!B2:B3)                    | 30
            SUM(Data!B$2:B4)                   | SUM(Data!B$2:B6)                   | 150
            SUM(Data!B2:Data!B4)               | SUM(Data!B2:B6)                    | 150
            Data!B4+LEN("Data!B2:B4")          | Data!B4+LEN("Data!B2:B4")          | 40
            VLOOKUP("r5",Data!$A$2:$B$4,2,0)   | VLOOKUP("r5",Data!$A$2:$B$6,2,0)   | 50
            SUM(Amounts)                       | SUM(Amounts)                       | 150
            Twice                              | Twice                              | 300
            SUM(INDIRECT("Data!B1:B9"))        | SUM(INDIRECT("Data!B1:B9"))        | 150
            C9+1                               | C9+1                               | 12
            SUM(OFFSET(D1,8,-1))               | SUM(OFFSET(D1,8,-1))               | 11
            SUM('Bo''s sums:Last'!E5)          | SUM('Bo''s sums:Last'!E5)          | 10
            """)
    void aResultThatDependsOnItIsGoneAndComesBackRight(String before, String after, double value) throws IOException {
        define("Amounts", "Data!$B$2:$B$4");
        define("Twice", "2*SUM(Amounts)");
        formula(summary, "A1", before);
        formula(summary, "C9", "Last!E5+1");
        formula(old.createSheet("Last"), "E5", "Data!B2");
        replace().succeeds();

        read("A1").fails("cell A1", "formula has no saved result");
        try (XSSFWorkbook workbook = written()) {
            XSSFCell total = cell(workbook.getSheetAt(1), "A1");
            assertThat(total.getRawValue()).isNull();
            assertThat(total.getCellFormula()).isEqualTo(after);
            assertThat(workbook.getForceFormulaRecalculation()).isTrue();
            assertThat(workbook.getCreationHelper()
                            .createFormulaEvaluator()
                            .evaluate(total)
                            .getNumberValue())
                    .isEqualTo(value);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SUM(Data!B2:B4)                         | SUM(Data!B2:B9)
            SUM(Data!A2:B4)                         | SUM(Data!A2:B9)
            SUM(Data!B$2:B4)                        | SUM(Data!B$2:B9)
            SUM(Data!$A$2:$B$2)                     | SUM(Data!$A$2:$B$2)
            SUM(Data!B2:B3)/SUM(Data!B2:B4)         | SUM(Data!B2:B3)/SUM(Data!B2:B9)
            """)
    void aSmallLoadDoesNotChangeWhichRangesFollow(String before, String after) throws IOException {
        formula(summary, "A1", before);
        replace().succeeds();
        for (int rows : List.of(0, 1, 2, 3, 1, 8)) {
            replaceAgain(rows).succeeds();
        }
        assertThat(part("worksheets/sheet2.xml")).contains(">" + after + "<");
        assertThat(part("workbook.xml")).doesNotContain("definedName");
    }

    @Test
    void aRunningTotalStays() throws IOException {
        for (int row = 2; row <= 4; row++) {
            formula(summary, "A" + row, "SUM(Data!B$2:B" + row + ")");
        }
        CTCellFormula shared = formula(summary, "B5", "SUM(Data!B$2:B5)");
        shared.setT(STCellFormulaType.SHARED);
        shared.setSi(0);
        shared.setRef("B5:B6");
        replace().succeeds();
        assertThat(part("worksheets/sheet2.xml")).contains("B$2:B2", "B$2:B3", "B$2:B4", "B$2:B5");
    }

    @Test
    void otherResultsStayAndAreRead() throws IOException {
        formula(summary, "A1", "SUM(Data!B:B)");
        formula(summary, "B1", "LOG10(C1)+LEN(\"Data!B2 A1\")+[1]Data!A1");
        replace().succeeds();
        replaceAgain(2).succeeds();
        read("B1").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("6\n");
    }

    @Test
    void resultsThatWereOutOfDateAlreadyGoToo() throws IOException {
        formula(summary, "A1", "1+1");
        old.setForceFormulaRecalculation(true);
        replace().succeeds();
        read("A1").fails("formula has no saved result");
    }

    @Test
    void sharedAndArrayFormulasLoseAllTheirResults() throws IOException {
        formula(summary, "A2", "Data!B2");
        for (int row = 1; row <= 2; row++) {
            CTCellFormula shared = formula(summary, "B" + row, row == 1 ? "A1*2" : "");
            shared.setT(STCellFormulaType.SHARED);
            shared.setSi(0);
        }
        cell(summary, "B1").getCTCell().getF().setRef("B1:B2");
        CTCellFormula array = formula(summary, "C1", "Data!B2:B3");
        array.setT(STCellFormulaType.ARRAY);
        array.setRef("C1:C2");
        cell(summary, "C2").setCellValue(2);
        formula(summary, "D1", "C2");
        replace().succeeds();
        read("B2").fails("formula has no saved result");
        read("C2").fails("#N/A");
        read("D1").fails("formula has no saved result");
    }

    @Test
    void rangesFollowTheRowsAsTheyGrowAndShrink() throws IOException {
        define("All", "Data!$A$1:$B$4");
        define("Amounts", "Data!$B$2:$B$4");
        old.setPrintArea(0, "$A$1:$B$4");
        data.setAutoFilter(CellRangeAddress.valueOf("A1:B4"));
        DataValidationHelper rules = summary.getDataValidationHelper();
        summary.addValidationData(rules.createValidation(
                rules.createFormulaListConstraint("Data!$A$2:$A$4"), new CellRangeAddressList(0, 0, 0, 0)));
        data.addValidationData(rules.createValidation(
                rules.createFormulaListConstraint("$A$2:$A$4"), new CellRangeAddressList(1, 3, 1, 1)));
        replace().succeeds();

        for (int rows : List.of(5, 0, 1, 7)) {
            replaceAgain(rows).succeeds();
            int last = Math.max(2, rows + 1);
            try (XSSFWorkbook workbook = written()) {
                assertThat(workbook.getAllNames())
                        .extracting(Name::getRefersToFormula)
                        .containsExactly(
                                "Data!$A$1:$C$" + last,
                                "Data!$B$2:$B$" + last,
                                "Data!$A$1:$C$" + last,
                                "Data!$A$1:$C$" + last);
            }
            assertThat(part("worksheets/sheet1.xml"))
                    .contains(
                            "<autoFilter ref=\"A1:C" + last + "\"",
                            "sqref=\"B2:B" + last + "\"",
                            ">$A$2:$A$" + last + "<");
            assertThat(part("worksheets/sheet2.xml")).contains(">Data!$A$2:$A$" + last + "<");
        }
    }

    @Test
    void aPivotTableAndAChartFollowAndKeepNoOldNumbers() throws IOException {
        summary.createPivotTable(area("A1:B4"), new CellReference("A1"), data)
                .addColumnLabel(DataConsolidateFunction.SUM, 1);
        cell(summary, "A2").setCellValue("Total");
        cell(summary, "B2").setCellValue(6);
        formula(summary, "D1", "B2");
        XSSFChart chart = summary.createDrawingPatriarch().createChart(new XSSFClientAnchor());
        XDDFChartData bars = chart.createData(
                ChartTypes.BAR,
                chart.createCategoryAxis(AxisPosition.BOTTOM),
                chart.createValueAxis(AxisPosition.LEFT));
        bars.addSeries(
                XDDFDataSourcesFactory.fromStringCellRange(data, CellRangeAddress.valueOf("A2:A4")),
                XDDFDataSourcesFactory.fromNumericCellRange(data, CellRangeAddress.valueOf("B2:B4")));
        chart.plot(bars);
        replace().succeeds();

        assertThat(part("pivotCache/pivotCacheDefinition1.xml"))
                .containsPattern("refreshOnLoad=\"1\"")
                .contains("ref=\"A1:C6\"")
                .doesNotContain(":id=");
        assertThat(part("pivotCache/pivotCacheRecords1.xml")).isNull();
        assertThat(part("charts/chart1.xml"))
                .contains("Data!$A$2:$A$6", "Data!$B$2:$B$6")
                .doesNotContain("Cache", ">old<");
        read("A2").succeeds();
        read("B2").fails("#N/A");
        read("D1").fails("formula has no saved result");
    }

    @Test
    void aTableTakesTheNewRowsAndColumns() throws IOException {
        data.createTable(area("A1:B4")).setDisplayName("Sales");
        formula(summary, "A1", "SUM(Sales[[#Data],[Amount]])");
        replace().succeeds();
        read("A1").fails("formula has no saved result");
        try (XSSFWorkbook workbook = written()) {
            XSSFTable table = workbook.getSheetAt(0).getTables().get(0);
            assertThat(table.getCTTable().getRef()).isEqualTo("A1:C6");
            assertThat(table.getColumns())
                    .extracting(XSSFTableColumn::getName)
                    .containsExactly("Region", "Amount", "Note");
            assertThat(workbook.getSheetAt(0).getCTWorksheet().getTableParts().getTablePartArray())
                    .hasSize(1);
        }
    }

    @Test
    void aTableDoesNotLoseAColumn() throws IOException {
        cell(data, "B1").setCellValue("Price");
        data.createTable(area("A1:B4")).setDisplayName("Sales");
        replace().fails("has the table \"Sales\" with the column \"Price\", which would be lost");
    }

    @Test
    void aPivotTableOfSomeRowsIsRefused() throws IOException {
        summary.createPivotTable(area("A1:B3"), new CellReference("A1"), data);
        replace().fails("the source of the pivot table", "covers only rows 1 to 3");
    }

    @Test
    void aRowOfTotalsIsNoData() throws IOException {
        formula(data, "B5", "SUM(B2:B4)");
        formula(summary, "A1", "SUM(Data!B2:B4)");
        replace().succeeds();
        assertThat(part("worksheets/sheet2.xml")).contains("SUM(Data!B2:B6)");
    }

    @Test
    void aFormulaThatReadsTheOldTotalIsRefused() throws IOException {
        formula(data, "B5", "SUM(B2:B4)");
        formula(summary, "A1", "Data!B5");
        replace().fails("cell A1 of the sheet \"Bo's sums\" reads B5 of the sheet \"Data\", in its row of totals");
    }

    @Test
    void aFormulaThatWouldMissTheFirstNewRowsIsRefused() throws IOException {
        data.shiftRows(0, 3, 2);
        cell(data, "A1").setCellValue("Title");
        formula(summary, "A1", "SUM(Data!B4:B6)");
        replace().fails("reads B4:B6 of the sheet \"Data\", whose new rows begin at the top");
    }

    @Test
    void theSettingsOfTheSheetOutliveItsCells() throws IOException {
        data.getCTWorksheet().addNewSheetPr().setCodeName("shData");
        data.getPrintSetup().setLandscape(true);
        data.getHeader().setCenter("Sales & more");
        data.setZoom(80);
        data.setRightToLeft(true);
        data.protectSheet("secret");
        data.addMergedRegion(CellRangeAddress.valueOf("A2:A3"));
        Hyperlink link = old.getCreationHelper().createHyperlink(HyperlinkType.FILE);
        link.setAddress("old.txt");
        cell(data, "A4").setHyperlink(link);
        replace().succeeds();
        replaceAgain(2).succeeds();

        try (XSSFWorkbook workbook = written()) {
            XSSFSheet sheet = workbook.getSheetAt(0);
            assertThat(sheet.getCTWorksheet().getSheetPr().getCodeName()).isEqualTo("shData");
            assertThat(sheet.getPrintSetup().getLandscape()).isTrue();
            assertThat(sheet.getHeader().getCenter()).isEqualTo("Sales & more");
            assertThat(sheet.isRightToLeft()).isTrue();
            assertThat(sheet.validateSheetPassword("secret")).isTrue();
            assertThat(sheet.getMergedRegions()).isEmpty();
            assertThat(sheet.getHyperlinkList()).isEmpty();
            assertThat(sheet.getCTWorksheet().validate()).isTrue();
        }
        assertThat(part("worksheets/sheet1.xml")).contains("zoomScale=\"80\"");
        assertThat(part("worksheets/_rels/sheet1.xml.rels")).doesNotContain("old.txt");
    }

    @Test
    void aSheetWhoseElementsHaveAPrefixIsReplacedToo() throws IOException {
        project.write(
                "a.xlsx",
                Book.of("a")
                        .replacing("</cellXfs>", "$0<fonts><font/></fonts>")
                        .replacing(
                                "<worksheet xmlns=('[^']*')>.*",
                                "<x:worksheet xmlns:x=$1><x:sheetPr codeName='s'/><x:sheetData/></x:worksheet>")
                        .bytes());
        replaceAgain(1).succeeds();
        replaceAgain(1).succeeds();
        assertThat(part("sheet.xml"))
                .contains("<x:sheetPr codeName=\"s\"/>", "<sheetData xmlns=\"" + Book.MAIN + "\"><row");
    }
}
