package dev.tributary.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellValuesTest extends SourceFixture {
    private static String styled(int style, String number) {
        return "<c s='" + style + "'><v>" + number + "</v></c>";
    }

    @Test
    void aStyleWithAlternativesStillTellsADate() {
        Book book = Book.of("v", styled(1, "45322"), styled(2, "45322"), styled(3, "45322"))
                .formats("14", "0.00", "d mmm")
                .withAlternatives();
        assertThat(read(book, "", "v")).containsExactly("v", "2024-01-31", "45322", "2024-01-31");
    }

    @Test
    void numbersHaveExcelsFifteenDigitsExceptAsFloats() {
        Book book = Book.of(
                "n", "0.30000000000000004", "1.1000000000000001", "1234567890123456", "-1E-3", "99999999999999904");
        assertThat(read(book, "", "n"))
                .containsExactly("n", "0.3", "1.1", "1234567890123456", "-0.001", "99999999999999900");
        assertThat(read(book, "", "n decimal(24,3)"))
                .containsExactly("n", "0.300", "1.100", "1234567890123456.000", "-0.001", "99999999999999900.000");
        assertThat(read(book, "", "n float64")).contains("0.30000000000000004");
        run(book, "", "n int32")
                .fails("a.xlsx:[2,1] sheet \"Data\", cell A2: column \"n\": \"0.3\" has more decimal places");
    }

    @Test
    void localeAndFormatApplyOnlyToTextCells() {
        Book book = Book.of("n,d", "1.234," + styled(1, "45322"), "1.234&#44;5,01.02.2024 ")
                .formats("14");
        assertThat(read(book, "locale='de-DE'", "n decimal(9,3)", "d date format='dd.MM.yyyy'"))
                .containsExactly("n,d", "1.234,2024-01-31", "1234.500,2024-02-01");
        run(book, "on-error='ignore'", "n float64").fails("cell A3", "Set locale");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14                         | 45322              | 2024-01-31              | 2028-02-01
            22                         | 45322.545138888883 | 2024-01-31 13:05:00     | 2028-02-01 13:05:00
            yyyy-mm-dd                 | 45322.99999999999  | 2024-02-01              | 2028-02-02
            "Week of" d mmm            | 59                 | 1900-02-28              | 1904-02-29
            [$-F800]dddd, mmmm dd;@    | 61                 | 1900-03-01              | 1904-03-02
            57                         | 45322              | 2024-01-31              | 2028-02-01
            h:mm AM/PM                 | 0.75               | 18:00:00                | 18:00:00
            mm:ss.0                    | 0.0000173611111111 | 00:00:01.5              | 00:00:01.5
            [h]:mm                     | 1.5208333333333333 | 36:30:00                | 36:30:00
            [Red]0.0 "days"            | 45322              | 45322                   | 45322
            General\\ \\d              | 45322              | 45322                   | 45322
            """)
    void theFormatTellsADateInBothSystems(String code, String number, String from1900, String from1904) {
        Book book = Book.of("v", styled(1, number)).formats(code);
        assertThat(read(book, "")).containsExactly("v", from1900);
        assertThat(read(book.replacing("<workbookPr/>", "<workbookPr date1904='true'/>"), ""))
                .containsExactly("v", from1904);
    }

    @Test
    void whatIsNoDateIsARowError() {
        Book book = Book.of(
                        "d",
                        styled(1, "60"),
                        styled(1, "-1"),
                        styled(1, "1E20"),
                        styled(1, "45322.5"),
                        "45322",
                        styled(1, "45323"))
                .formats("14");
        assertThat(read(book, "on-error='redirect'", "d date")).containsExactly("d", "2024-02-01");
        assertThat(project.read("errors.csv"))
                .isEqualTo(
                        "2,conversion,60\n3,conversion,-1\n4,conversion,100000000000000000000\n5,truncation,2024-01-31 12:00:00\n6,conversion,45322\n");
        run(Book.of("d", styled(1, "45322")).formats("14"), "", "d int32").fails("\"2024-01-31\" is not an int32");
    }

    @Test
    void aPlainNumberIsADateOnlyWhenToldHow() {
        run(Book.of("d", "45322"), "", "d date")
                .fails("45322 is a number that is not formatted as a date", "serial-dates");
        assertThat(read(Book.of("d,t", "45322,0.5"), "serial-dates='true'", "d timestamp", "t time"))
                .endsWith("2024-01-31 00:00:00,12:00:00");
        assertThat(read(Book.of("d", "20240131"), "", "d date format='yyyyMMdd'"))
                .endsWith("2024-01-31");
    }

    @Test
    void strictWorkbooksSpellTheirDates() {
        Book book = Book.of(
                        "v",
                        "<c t='d'><v>1850-06-15</v></c>",
                        "<c t='d'><v>2024-01-31T13:04:59.99999984167516225</v></c>",
                        "<c t='d'><v>13:05:00.250</v></c>",
                        "<c t='d'><v>PT36H30M0.000S</v></c>",
                        "<c t='s'><v>0</v></c>")
                .strings("<si><t>shared</t></si>")
                .replacing(Book.MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
                .replacing(Book.LINKS, "http://purl.oclc.org/ooxml/officeDocument/relationships");
        assertThat(read(book, ""))
                .containsExactly("v", "1850-06-15", "2024-01-31 13:05:00", "13:05:00.25", "36:30:00", "shared");
    }

    @Test
    void formulasGiveTheirSavedResults() {
        Book book = Book.of(
                "k,v",
                "1,<c><f>1+1</f><v>2</v></c>",
                "2,<c t='str'><f t='shared' si='0'/><v>a&amp;b</v></c>",
                "3,<c t='b'><f>1&lt;2</f><v>1</v></c>",
                "4,<c t='str'><f>\"\"</f><v></v></c>",
                "5,<c><f>A1</f></c>",
                "6,<c><f>A1</f><v/></c>",
                "7,<c t='e'><f>NA()</f><v>#N/A</v></c>");
        assertThat(read(book, "on-error='ignore'", "v")).containsExactly("v", "2", "a&b", "true", "\"\"", "", "", "");
        run(book, "", "v").fails("cell B6", "formula has no saved result");
        assertThat(read(book, "", "k")).hasSize(8);
    }

    @Test
    void nullAppliesToErrorsAndNumbers() {
        Book book = Book.of("k,v", "1,<c t='e'><v>#N/A</v></c>", "2,-999");
        run(book, "", "v float64").fails("the cell holds the error \"#N/A\"", "set null=\"#N/A\"");
        assertThat(read(book, "null='#N/A'", "v float64")).containsExactly("v", "", "-999");
        assertThat(read(book, "null='-999' on-error='ignore'", "v float64")).containsExactly("v", "", "");
    }

    @Test
    void textIsReadInEverySpelling() {
        Book book = Book.of(
                        "v",
                        "<c t='s'><v>0</v></c>",
                        "<c t='s'><v> 2 </v></c>",
                        "<c t='s'><v>3</v></c>",
                        "<c t = \"inlineStr\" ><is><r><t>in</t></r><!-- <row> --><r><rPr><b/></rPr><t><![CDATA[<row r='9'>&]]>line</t></r></is></c >")
                .strings(
                        "<si><r><t xml:space='preserve'> a </t></r><r><rPr><sz val='1'/></rPr><t>東京</t></r><rPh sb='0' eb='1'><t>トウ</t></rPh><phoneticPr/></si>"
                                + "<si/><si><t>_x005F_x000D_ _x0041_ _xD83D__xDE00_ _x12_ &#x20AC;&#233;&lt;&apos;</t></si><si><t>a_x000D_\r\nb</t></si>");
        assertThat(read(book, ""))
                .containsExactly("v", " a 東京", "_x000D_ A 😀 _x12_ €é<'", "\"a\r", "b\"", "in<row r='9'>&line");
    }

    @Test
    void prefixesLayoutAndEncodingDoNotMatter() {
        Book book = Book.of("a,b", "é,1")
                .replacing("<(/?)(worksheet|sheetData|row|c|v|is|t)\\b", "<$1x:$2")
                .replacing("(<x:worksheet) xmlns", "$1 xmlns:x")
                .replacing("(<x:(row|c|v|is))", "\n  $1");
        assertThat(read(book, "")).containsExactly("a,b", "é,1");
        assertThat(read(
                        book.replacing("<x:worksheet", "<?xml version='1.0' encoding='UTF-16'?>$0")
                                .withSheetIn(StandardCharsets.UTF_16),
                        ""))
                .containsExactly("a,b", "é,1");
    }

    @Test
    void stringColumnsCanHaveWhatIsDisplayed() {
        Book book = Book.of(
                        "v",
                        styled(1, "42"),
                        styled(2, "0.125"),
                        styled(3, "1234.5"),
                        styled(4, "45361.104166666664"),
                        styled(5, "45322"),
                        "0.123456789012",
                        "<c t='b'><v>1</v></c>")
                .formats("00000", "0.0%", "#,##0.00_)", "d mmmm yyyy hh:mm", "14");
        // Half past two on that day does not exist in the tests' zone.
        assertThat(read(book, "as-displayed='true'"))
                .containsExactly(
                        "v",
                        "00042",
                        "12.5%",
                        "\"1,234.50\"",
                        "10 March 2024 02:30",
                        "1/31/2024",
                        "0.123456789012",
                        "TRUE");
        assertThat(read(book, "as-displayed='true' locale='de-DE'"))
                .contains("\"1.234,50\"", "10 März 2024 02:30", "31.01.2024");
        assertThat(read(book, "as-displayed='true' range='A1:A3'", "v float64")).containsExactly("v", "42", "0.125");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [$-x-systime]h:mm:ss AM/PM | 0.75  | 6:00:00 PM
            [$-en-US]d-mmm-yy;@        | 45322 | 31-Jan-24
            [$-40c]d mmm yyyy          | 45322 | 31 Jan 2024
            [$-411]ge.m.d              | 45322 | 2024-01-31
            "Week of" d mmm            | 45322 | Week of 31 Jan
            [h]:mm                     | 1.5   | 36:00
            [h]:mm                     | -0.5  | -12:00:00
            """)
    void aDateIsNeverDisplayedAsItsCountOfDays(String format, String stored, String expected) {
        assertThat(read(Book.of("v", styled(1, stored)).formats(format), "as-displayed='true'"))
                .containsExactly("v", expected);
    }

    @Test
    void textThatMayHaveGroupedDigitsIsNotGuessed() {
        Book book = Book.of("n", "2.000", "<c t='str'><v>2.000</v></c>");
        run(book, "", "n int32").fails("cell A3", "locale");
        assertThat(read(book, "locale='de-DE'", "n int32")).containsExactly("n", "2", "2000");
    }

    @Test
    void oneColumnMayBeReadAsDisplayed() {
        Book book = Book.of("code,rate", styled(1, "42") + "," + styled(2, "12.6313"))
                .formats("00000", "0.0");
        assertThat(read(book, "", "code string format='displayed'", "rate"))
                .containsExactly("code,rate", "00042,12.6313");
    }
}
