package dev.tributary.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
@Tag("slow")
class MergedCellsTest extends SourceFixture {
    @Parameter
    boolean isXls;

    private byte[] sheet(String merges, String... rows) throws IOException {
        Workbook workbook = isXls ? new HSSFWorkbook() : new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("Data");
        for (int number = 0; number < rows.length; number++) {
            Row row = sheet.createRow(number);
            String[] cells = rows[number].split(",", -1);
            for (int column = 0; column < cells.length; column++) {
                if (cells[column].matches("\\d+")) {
                    row.createCell(column).setCellValue(Integer.parseInt(cells[column]));
                } else if (!cells[column].isEmpty()) {
                    row.createCell(column).setCellValue(cells[column]);
                }
            }
        }
        Stream.of(merges.split(" ")).map(CellRangeAddress::valueOf).forEach(sheet::addMergedRegion);
        return Book.bytesOf(workbook);
    }

    @Test
    void aHeadingMergedAcrossNamesOneColumn() throws IOException {
        byte[] laidOut = sheet("B1:C1 B2:C2 D1:E1", "Id,Name,,Total", "1,Ana,,5");
        assertThat(read(laidOut, "")).containsExactly("Id,Name,Total", "1,Ana,5");
        assertThat(read(laidOut, "", "Total int32", "Name")).containsExactly("Total,Name", "5,Ana");
    }

    @Test
    void aSecondValueUnderOneHeadingIsNotLost() throws IOException {
        byte[] two = sheet("B1:C1", "Id,Name,,City", "1,Ana,Lima,Porto");
        String cause =
                "row 2: there is a value in column C, which has no name of its own, since the heading \"Name\" is merged over B1:C1";
        run(two, "").fails(cause);
        run(two, "", "Id", "Name").fails(cause);
        assertThat(read(two, "", "Id", "City")).containsExactly("Id,City", "1,Porto");
        run(sheet("A1:B1 C1:D1", "Name,,Address", "Ana,Lima,Rua A,Porto"), "").fails("is merged over A1:B1");

        String[] late = Collections.nCopies(300, "1,Ana").toArray(String[]::new);
        late[0] = "Id,Name";
        late[299] = "2,Bo,Berg";
        run(sheet("B1:C1", late), "", "Id", "Name").fails("cell B1: the heading \"Name\" is merged over B1:C1");
    }

    @Test
    void headingsMergedDownAndGroupsMakeOneHeader() throws IOException {
        byte[] book = sheet("A1:A2 B1:C1 D1:F1", "Id,Sales,,Costs", ",Q1,Q2,Q1,Q2,Rent", "7,1,2,3,4,5");
        assertThat(read(book, "")).containsExactly("Id,Sales Q1,Sales Q2,Costs Q1,Costs Q2,Rent", "7,1,2,3,4,5");
        assertThat(read(book, "skip='1'")).isEqualTo(read(book, ""));
        assertThat(read(book, "", "Id")).containsExactly("Id", "7");
        assertThat(read(book, "", "Id int32", "c int32 from='costs q2'", "Rent"))
                .containsExactly("Id,c,Rent", "7,4,5");
        run(book, "", "Id").succeeds("has the header on rows 1 to 2");
        run(book, "", "Id", "Q1").fails("has \"Q1\" more than once");
        run(book, "", "Id", "Sales")
                .fails(
                        "cell B1: the heading \"Sales\" is merged over B1:C1, and is a group",
                        "\"Sales Q1\"",
                        "\"Sales Q2\"");
    }

    @Test
    void subHeadingsAreKnownWithNothingMergedDown() throws IOException {
        for (byte[] book : new byte[][] {
            sheet("B1:C1", ",Sales", "Id,Q1,Q2", "7,1,2"),
            sheet("B1:C1", "Id,Sales", ",Q1,Q2", "7,1,2"),
            sheet("A1:C1 B2:C2 A2:A3", "Report", "Id,Sales", ",Q1,Q2", "7,1,2")
        }) {
            assertThat(read(book, "")).containsExactly("Id,Q1,Q2", "7,1,2");
            assertThat(read(book, "", "Id", "s string from='Sales Q2'")).containsExactly("Id,s", "7,2");
        }
        assertThat(read(sheet("A1:B1 C1:D1", "Sales,,Costs", "Q1,Q2,Q1,Q2", "1,2,3,4"), ""))
                .containsExactly("Sales Q1,Sales Q2,Costs Q1,Costs Q2", "1,2,3,4");
        assertThat(read(sheet("A1:A2 B1:C1", "Id,Sales", ",2023,2024", "7,1,2"), ""))
                .containsExactly("Id,2023,2024", "7,1,2");
    }

    @Test
    void theLowerRowOfAHeaderIsNoData() throws IOException {
        byte[] units = sheet("A1:A2", "Id,Net,Gross", ",EUR,EUR", "7,1,2");
        assertThat(read(units, "")).containsExactly("Id,Net EUR,Gross EUR", "7,1,2");
        assertThat(read(units, "", "Id", "Net")).containsExactly("Id,Net", "7,1");
        assertThat(read(sheet("A1:A2 B1:B2", "Id,Net", "", "7,1"), "empty-rows='keep'"))
                .containsExactly("Id,Net", "7,1");
        assertThat(read(sheet("D1:D3", "a,b,,Note", "x,y", "z,w"), "", "a", "b"))
                .containsExactly("a,b", "x,y", "z,w");
    }

    @Test
    void theGapsOfMergedHeadingsAreNoticedInALongSheet() throws IOException {
        assertThat(read(sheet("A1:A2", longUnder("Id,Net", ",EUR")), "")).startsWith("Id,Net EUR", "7,1");
        assertThat(read(sheet("A1:A2 B1:B2", longUnder("Id,Net", "")), "empty-rows='keep'"))
                .startsWith("Id,Net", "7,1");
        assertThat(read(sheet("A1:A2", longUnder("Id", ",Net")), "skip='1'")).startsWith("Id,Net", "7,1");
        assertThat(read(sheet("A1:B1", longUnder("Sales", "Id,Net")), "")).startsWith("Id,Net", "7,1");
        run(sheet("A1:A2", longUnder("Id,Net", ",2024")), "").fails("cell A1: the heading \"Id\" is merged over A1:A2");
    }

    private static String[] longUnder(String first, String second) {
        return Stream.concat(Stream.of(first, second), Collections.nCopies(300, "7,1").stream())
                .toArray(String[]::new);
    }

    @Test
    void aMergedTitleIsNoHeader() throws IOException {
        byte[] book = sheet("A1:C2 A3:C3", "Customer", "", "January", ",Id,Customer", ",7,Ana");
        assertThat(read(book, "")).containsExactly("Id,Customer", "7,Ana");
        assertThat(read(book, "", "Customer")).containsExactly("Customer", "Ana");
    }

    @Test
    void aHeaderOfTwoRowsMayComeAgain() throws IOException {
        byte[] pages = sheet("A1:A2 B1:C1 A4:A5 B4:C4", "Id,Sales", ",Q1,Q2", "7,1,2", "Id,Sales", ",Q1,Q2", "8,3,4");
        assertThat(read(pages, "", "Id int32", "Q2 int32")).containsExactly("Id,Q2", "7,2", "8,4");
    }

    @Test
    void valuesMergedDownAreFilledOnRequest() throws IOException {
        byte[] book =
                sheet("A2:A4 C5:C6", "Region,City,Fee", "North,Oslo,1", ",Bergen,2", ",Bodo", "South,Rome,3", ",Bari");
        assertThat(read(book, ""))
                .containsExactly("Region,City,Fee", "North,Oslo,1", ",Bergen,2", ",Bodo,", "South,Rome,3", ",Bari,");
        run(book, "").succeeds("has cells merged down, such as A2:A4", "fill-merged");
        assertThat(read(book, "fill-merged='true'"))
                .containsExactly(
                        "Region,City,Fee", "North,Oslo,1", "North,Bergen,2", "North,Bodo,", "South,Rome,3", ",Bari,3");
    }
}
