package dev.tributary.excel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Dice;
import dev.tributary.testing.Fuzz;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Damage whose effect is known, at any place and with any size of block. */
@Tag("slow")
class DamagedWorkbookTest {
    private static final int LAST_ROW = 30;
    private static final String ROWS = "<row r='1'><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
            + IntStream.rangeClosed(2, LAST_ROW)
                    .mapToObj(row ->
                            "<row r='%d'>%s<c r='B%1$d' s='1'><v>45322</v></c></row>".formatted(row, cellIn(row)))
                    .collect(joining());
    private static final String CSV = IntStream.rangeClosed(2, LAST_ROW)
            .mapToObj(row -> row + ",2024-01-31\n")
            .collect(joining("", "id,day\n", ""));

    /** {@code %d} is the row. */
    private record Spoilt(String cell, String message) {}

    private static final List<Spoilt> SPOILT = List.of(
            new Spoilt("<c r='A%d' t='s'><v>2</v></c>", "the text of the cell \"A%d\" is missing"),
            new Spoilt("<c r='A%d' t='b'><v>7</v></c>", "the cell \"A%d\" holds \"7\", which does not suit its type"),
            new Spoilt("<c r='A%d'><v>1x</v></c>", "cell A%d: column \"id\": the cell holds the error \"1x\""),
            new Spoilt("<c r='A%d'><f>1+1</f></c>", "cell A%d: column \"id\": the cell's formula has no saved result"),
            new Spoilt("<c r='A99'><v>1</v></c>", "the cell \"A99\" is stored in row %d"),
            new Spoilt("<c r='XFE%d'><v>1</v></c>", "the cell \"XFE%d\" is outside the sheet"),
            new Spoilt("<c r='B%d'><v>1</v></c>", "cell B%d: this workbook is damaged: the cell is stored twice"),
            new Spoilt("<c r='A%d'><v>&nbsp;</v></c>", "is not well-formed"));

    /** Some bytes of a zip file, such as its times, say nothing of the cells. */
    @Test
    void aFlippedBitNeverChangesTheRows() {
        byte[] whole = book(ROWS).bytes();
        Fuzz.run(200, (dice, project) -> {
            byte[] flipped = whole.clone();
            flipped[dice.nextInt(whole.length)] ^= (byte) (1 << dice.nextInt(Byte.SIZE));
            Result result = Fuzz.isClear(run(flipped, project, dice), "");
            if (result.errors().isEmpty()) {
                assertThat(project.read("out.csv")).isEqualTo(CSV);
            } else {
                result.fails("a.xlsx: this ");
                assertThat(project.folder().resolve("out.csv")).doesNotExist();
            }
        });
    }

    @Test
    void aSheetThatBreaksOffIsRefused() {
        Fuzz.run(60, (dice, project) -> {
            String lost = ROWS.substring(dice.nextInt(ROWS.length())) + "</sheetData></worksheet>";
            run(book(ROWS).replacing(Pattern.quote(lost), "").bytes(), project, dice)
                    .fails("this workbook is damaged: the XML of a sheet or of its strings breaks off");
        });
    }

    @Test
    void aSpoiltCellIsNamed() {
        Fuzz.run(80, (dice, project) -> {
            int row = 2 + dice.nextInt(LAST_ROW - 1);
            Spoilt spoilt = dice.pick(SPOILT);
            run(book(ROWS.replace(cellIn(row), spoilt.cell.formatted(row))).bytes(), project, dice)
                    .fails(spoilt.message.formatted(row));
        });
    }

    private static String cellIn(int row) {
        return "<c r='A%d'><v>%1$d</v></c>".formatted(row);
    }

    private static Book book(String rows) {
        return new Book(rows).strings("<si><t>id</t></si><si><t>day</t></si>").formats("14");
    }

    private static Result run(byte[] workbook, Project project, Dice dice) {
        return project.withRandomLimits(dice)
                .write("a.xlsx", workbook)
                .runFlow(
                        "<excel-source path='a.xlsx'><column name='id' type='int32'/><column name='day'/></excel-source>"
                                + "<csv-destination path='out.csv'/>");
    }
}
