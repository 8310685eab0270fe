package dev.tributary.excel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds our reader and our writer to POI's, on generated cells and under random limits. */
@Tag("slow")
class RandomWorkbookTest extends SourceFixture {
    private static final List<String> PLAIN =
            List.of("a", "Zoë", " ", "<row>", "&", "\"", "東", "\n", "]]>", "=", "_", "'");
    private static final List<String> AWKWARD = Stream.concat(
                    PLAIN.stream(), Stream.of("😀", "\r", "\t", "\u0001", "\uFFFF", "_x000D_", "_x0041", "x005F_"))
            .toList();

    private static String text(Random random, List<String> pieces) {
        int count = 1 + random.nextInt(random.nextInt(50) == 0 ? 3000 : 6);
        return random.ints(count, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void readsWhatPoiWrites(int seed) throws IOException {
        Random random = new Random(seed);
        Workbook workbook =
                seed % 3 == 0 ? new HSSFWorkbook() : seed % 3 == 1 ? new XSSFWorkbook() : new SXSSFWorkbook();
        CellStyle date = workbook.createCellStyle();
        date.setDataFormat((short) 22);
        workbook.createSheet("Before").createRow(0).createCell(0).setCellValue("not this");
        Sheet sheet = workbook.createSheet("Data");
        List<List<String>> expected = new ArrayList<>();
        for (int number = 0; number < 3000; number += 1 + random.nextInt(10)) {
            Row row = sheet.createRow(number);
            expected.add(IntStream.range(0, 4)
                    .mapToObj(column -> fill(row.createCell(column), column == 0 ? 0 : random.nextInt(7), random, date))
                    .toList());
        }
        project.withRandomLimits(random);
        run(Book.bytesOf(workbook), "sheet='Data' header='false'").succeeds();
        assertThat(CsvReader.builder().ofCsvRecord(project.read("out.csv")).stream()
                        .skip(1)
                        .map(CsvRecord::getFields))
                .containsExactlyElementsOf(expected);
    }

    /** Returns what the cell must read as. */
    private static String fill(Cell cell, int kind, Random random, CellStyle date) {
        switch (kind) {
            case 0, 1 -> {
                double value = kind == 0
                        ? (random.nextDouble() + 0.1) * Math.pow(10, random.nextInt(19) - 5)
                        : random.nextInt() / 100.0;
                cell.setCellValue(value);
                return new BigDecimal(value, new MathContext(15))
                        .stripTrailingZeros()
                        .toPlainString();
            }
            case 2, 3 -> {
                String text = text(random, PLAIN);
                if (kind == 3) {
                    cell.setCellFormula("A1&\"x\"");
                }
                cell.setCellValue(text);
                return text;
            }
            case 4 -> {
                LocalDateTime moment = LocalDateTime.of(1900, 3, 1, 0, 0, 1).plusMinutes(random.nextInt(100_000_000));
                cell.setCellValue(moment);
                cell.setCellStyle(date);
                return moment.toString().replace('T', ' ');
            }
            case 5 -> {
                cell.setCellValue(random.nextBoolean());
                return Boolean.toString(cell.getBooleanCellValue());
            }
            default -> {
                return "";
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void whatWeWriteReadsBackAndDoesNotDependOnLimits(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> texts =
                Stream.generate(() -> text(random, AWKWARD)).limit(800).toList();
        project.write(
                "in.csv",
                texts.stream()
                        .map(text -> String.join(
                                ",",
                                "\"" + text.replace("\"", "\"\"") + "\"",
                                Long.toString(random.nextLong() >> random.nextInt(64)),
                                BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 6)
                                        .toPlainString(),
                                Double.toString(Double.longBitsToDouble(random.nextLong())),
                                LocalDate.ofEpochDay(random.nextInt(-30_000, 2_900_000) >> random.nextInt(8))
                                        .toString(),
                                LocalDateTime.of(1899, 1, 1, 0, 0, 1)
                                        .plusDays(random.nextInt(2_900_000) >> random.nextInt(16))
                                        .plus(random.nextInt(86_400_000), ChronoUnit.MILLIS)
                                        .toString(),
                                LocalTime.ofNanoOfDay(
                                                random.nextInt(86_400_000) * 1_000_000L + random.nextInt(2) * 100L)
                                        .toString()))
                        .collect(joining("\n", "s,i,d,f,day,at,t\n", "\n")));
        String columns =
                "<column name='s'/><column name='i' type='int64'/><column name='d' type='decimal(30,6)'/><column name='f' type='float64'/>"
                        + "<column name='day' type='date'/><column name='at' type='timestamp'/><column name='t' type='time'/>";
        String write = "<csv-source name='in' path='in.csv'>" + columns
                + "</csv-source><csv-destination path='direct.csv'/><excel-destination input='in' path='a.xlsx'/>";
        project.runFlow(write).succeeds();
        byte[] roomy = Files.readAllBytes(project.folder().resolve("a.xlsx"));
        Files.delete(project.folder().resolve("a.xlsx"));
        project.withRandomLimits(random).runFlow(write).succeeds();
        assertThat(project.folder().resolve("a.xlsx")).hasBinaryContent(roomy);

        project.runFlow("<excel-source path='a.xlsx'>" + columns + "</excel-source><csv-destination path='out.csv'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo(project.read("direct.csv"));
        try (XSSFWorkbook byPoi = new XSSFWorkbook(new ByteArrayInputStream(roomy))) {
            assertThat(IntStream.rangeClosed(1, texts.size())
                            .mapToObj(row ->
                                    byPoi.getSheetAt(0).getRow(row).getCell(0).getStringCellValue()))
                    .containsExactlyElementsOf(texts);
        }
    }
}
