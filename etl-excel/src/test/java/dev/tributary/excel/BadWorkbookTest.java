package dev.tributary.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadWorkbookTest extends SourceFixture {
    @Test
    void validationReadsOnlyTheStringsThatTheFirstRowsHave() {
        Book book = Book.of("<c t='s'><v>0</v></c>", "1")
                .strings("<si><t>id</t></si>".repeat(50_000) + "<si><t>&broken;</t></si>");
        project.write("a.xlsx", book.bytes())
                .validateFlow("<excel-source path='a.xlsx'/><sort by='id'/><discard/>")
                .succeeds();
        project.validateFlow("<excel-source path='a.xlsx'/><sort by='other'/><discard/>")
                .isInvalid("other");
        run(book, "").fails("not well-formed");
    }

    private static final int CHECKSUM = 16;
    private static final int INFLATED_SIZE = 24;

    private final Book good = Book.of("a", "1", "2");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|is empty",
                "a,b|text such as CSV",
                "<html><table>|a web page",
                "<?xml version?><Workbook/>|is XML",
                "%PDF-1.4|a PDF file"
            })
    void otherFormatsAreNamed(String content, String cause) {
        run(content.getBytes(UTF_8), "", "a").fails("a.xlsx: this ", cause);
    }

    @ParameterizedTest
    @CsvSource({"content.xml,OpenDocument", "orders.csv,a zip archive"})
    void otherArchivesAreNamed(String entry, String cause) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(entry));
        }
        run(bytes.toByteArray(), "", "a").fails(cause);
    }

    @Test
    void truncationIsNamedWhereverItFalls() throws IOException {
        for (byte[] whole : List.of(good.bytes(), oldWorkbook(null))) {
            for (int length : new int[] {20, 512, 700, whole.length / 1024 * 512, whole.length - 512}) {
                run(Arrays.copyOf(whole, length), "", "a").fails("a.xlsx: this workbook is truncated");
            }
        }
    }

    @Test
    void encryptionIsNamed() throws IOException, GeneralSecurityException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword("secret");
            try (OutputStream content = encryptor.getDataStream(container)) {
                content.write(good.bytes());
            }
            container.writeFilesystem(bytes);
        }
        run(bytes.toByteArray(), "", "a").fails("this workbook is encrypted");
        run(oldWorkbook("secret"), "", "a").fails("this workbook is encrypted");
    }

    @Test
    void anXlsThatIsOnlyProtectedAgainstChangesIsRead() throws IOException {
        assertThat(read(oldWorkbook(Decryptor.DEFAULT_PASSWORD), "", "a"))
                .hasSize(1000)
                .endsWith("999");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <row><c><v>7</v></row>         | not well-formed
            <row><c t='s'><v>7</v></c></row> | the text of a cell is missing
            <row r='3'><c><v>7</v></c></row> | the row is stored after row 5003
            <row><c><v>7</v></c><c r='A5004'><v>8</v></c></row> | cell A5004: this workbook is damaged: the cell is stored twice
            """)
    void damagePastTheRangeIsFoundWhateverTheBatches(String damaged, String message) {
        String row = "<row><c><v>1</v></c></row>";
        Book book = new Book(row + row + "<row r='4'><c><v>1</v></c></row>" + row.repeat(4999) + damaged);
        run(book, "range='A1:A3' header='false'", "a").fails(message);
        project = new Project(project.folder()).cramped();
        run(book, "range='A1:A3' header='false'", "a").fails(message);
    }

    @Test
    void rowsOutOfOrderBeforeTheRangeAreFoundWhateverTheBatches() {
        String row = "<row><c><v>1</v></c></row>";
        Book book = new Book(row + row + "<row r='1'><c><v>1</v></c></row>" + row.repeat(2000));
        run(book, "range='A1900:A1999' header='false'", "a").fails("the row is stored after row 2");
        project = new Project(project.folder()).cramped();
        run(book, "range='A1900:A1999' header='false'", "a").fails("the row is stored after row 2");
    }

    @Test
    void whatFollowsTheRowsIsNotScanned() {
        Book book = Book.of("a", "1")
                .replacing(
                        "</sheetData>",
                        "$0<headerFooter><oddFooter>é" + "x".repeat(20_000) + "</oddFooter></headerFooter>")
                .withSheetIn(StandardCharsets.ISO_8859_1);
        assertThat(read(book, "", "a")).containsExactly("a", "1");
    }

    @Test
    void sizesAndChecksumsAreHeldTo() {
        run(withSheetField(INFLATED_SIZE, 1 << 30), "", "a").fails("inflates to 1,024 MB, past its limit of 256 MB");
        run(withSheetField(INFLATED_SIZE, 100), "", "a").fails("does not match its checksum");
        run(withSheetField(CHECKSUM, 1), "range='A1:A2'", "a").fails("does not match its checksum");
        run(Book.of("a", "x".repeat(17 << 20)), "", "a").fails("more XML than the limit of 16 MB");
        run(Book.of("a").strings("<si><t>" + "x".repeat(2 << 20) + "</t></si>"), "", "a")
                .fails("the limit of 1 MB");
        run(
                        new Book("<row>" + "<c t='s'><v>0</v></c>".repeat(2000) + "</row>")
                                .strings("<si><t>" + "x".repeat(1 << 20) + "</t></si>"),
                        "header='false'")
                .fails("row 1: the row has more text than the limit of 16 MB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            </sheetData></worksheet> | <row>                            | breaks off
            <c><v>2                  | <c t='s'><v>2                    | the text of a cell is missing
            <c><v>2                  | <c r='A3' t='b'><v>2             | the cell "A3" holds "2", which does not suit its type
            <v>2</v></c>             | <v>2</v>                         | not well-formed
            <v>2                     | <v>&unknown;                     | not well-formed
            <row><c><v>2             | <row r='2'><c><v>2               | stored after row 2
            <c><v>2                  | <c><v>3</v></c><c r='A3'><v>2    | the cell is stored twice
            <c><v>2                  | <c r='B3'><v>3</v></c><c r='A3'><v>4</v></c><c><v>2 | the cell is stored twice
            <c><v>2                  | <c r='ZZZZ3'><v>2                | outside the sheet
            Target='sheet.xml'       | Target='gone.xml'                | the sheet "Data" is missing
            Target='styles.xml'      | Target='gone.xml'                | its styles
            /xl/strings.xml          | /a b%                            | targetUri invalid
            </sheets>                | </sheet>                         | Unexpected close tag
            """)
    void damageIsNamed(String pattern, String replacement, String cause) {
        run(good.replacing(pattern, replacement), "on-error='ignore'", "a").fails("this workbook is damaged", cause);
    }

    @Test
    void invalidTextIsNotReplaced() {
        run(Book.of("a", "é").withSheetIn(StandardCharsets.ISO_8859_1), "", "a").fails("not valid UTF-8");
    }

    @Test
    @Tag("slow")
    void noChangeToTheXmlOrTheRecordsGivesAStackTrace() throws IOException {
        Random random = new Random(1);
        String rows =
                "<row r='1'><c r='A1' t='s'><v>0</v></c></row><row><c s='1' t='d'><v>2024-01-31T10:00:00.5</v></c><c><f>A1</f><v>1.5</v></c></row>"
                        + "<row><c t='inlineStr'><is><r><t>&#65;_x0041_<![CDATA[x]]></t></r></is></c><!-- c --></row>";
        byte[] old = oldWorkbook(null);
        for (int round = 0; round < 150; round++) {
            int at = random.nextInt(rows.length());
            String changed = rows.substring(0, at)
                    + "<>/'&;!9 ".charAt(random.nextInt(9))
                    + rows.substring(Math.min(rows.length(), at + random.nextInt(9)));
            byte[] flipped = old.clone();
            flipped[random.nextInt(3000)] = (byte) random.nextInt();
            for (byte[] file :
                    List.of(new Book(changed).strings("<si><t>a</t></si>").bytes(), flipped)) {
                assertThat(run(file, "", "a").errors())
                        .as(changed)
                        .allMatch(error -> error.contains("a.xlsx") && !error.contains("\tat "));
            }
        }
    }

    /** Changes a number in the zip's directory. */
    private byte[] withSheetField(int offset, int value) {
        byte[] zip = good.bytes();
        int entry = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf(Book.SHEET) - 46;
        return ByteBuffer.wrap(zip)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(entry + offset, value)
                .array();
    }

    private static byte[] oldWorkbook(String password) throws IOException {
        HSSFWorkbook workbook = new HSSFWorkbook();
        workbook.createSheet().createRow(0).createCell(0).setCellValue("a");
        for (int row = 1; row < 1000; row++) {
            workbook.getSheetAt(0).createRow(row).createCell(0).setCellValue(row);
        }
        Biff8EncryptionKey.setCurrentUserPassword(password);
        try {
            return Book.bytesOf(workbook);
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
    }
}
