package dev.tributary.excel;

import dev.tributary.testing.Fuzz;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Damage to any part of a workbook gives rows or a clear error, and the same whatever the size of a block. */
class DamagedWorkbookTest {
    private static final List<String> CELLS = List.of(
            "<c t='s'><v>1</v></c>",
            "<c><v>45322.5</v></c>",
            "<c s='1'><v>45322</v></c>",
            "<c s='2'><v>0.75</v></c>",
            "<c s='3'><v>-1.5E-3</v></c>",
            "<c t='b'><v>1</v></c>",
            "<c t='e'><v>#N/A</v></c>",
            "<c t='d'><v>2024-01-31T10:00:00.5</v></c>",
            "<c t='str'><f>A1</f><v>a&amp;b</v></c>",
            "<c/>",
            "<c t='inlineStr'><is><r><t xml:space='preserve'>&#65;_x0041_<![CDATA[<]]></t></r><rPh><t>x</t></rPh></is></c><!-- </row> -->");

    @Test
    void anyPart() {
        Fuzz.run(300, (dice, project) -> {
            StringBuilder rows =
                    new StringBuilder("<row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='s'><v>1</v></c></row>");
            for (int row = 2, last = 3 + dice.size(20); row < last; row++) {
                rows.append("<row r='" + row + "'>"
                        + dice.pick(CELLS).replaceFirst("<c", dice.pick("<c", "<c r='A" + row + "'")) + dice.pick(CELLS)
                        + "</row>");
            }
            Book book = new Book(rows.toString())
                    .strings("<si><t>a</t></si><si><r><t>b</t></r></si>")
                    .formats("14", "[h]:mm", "#,##0.00;[Red]0%")
                    .replacing(
                            "</sheets>",
                            "$0<definedNames><definedName name='all'>Data!\\$A\\$1:\\$B\\$99</definedName></definedNames>");
            String damaged = book.damage(dice);
            String type = dice.pick(
                    "string", "string", "int32", "decimal(20,4)", "float64", "boolean", "date", "time", "timestamp");
            String source =
                    "<excel-source name='in' path='a.xlsx' on-error='redirect' %s><column name='a' type='%s'/><column name='b'/></excel-source>"
                            .formatted(dice.pick("", "", "range='all'", "skip-last='1'"), type);
            project.write("a.xlsx", book.bytes())
                    .write(
                            "package.xml",
                            "<package><dataflow>" + source
                                    + "<csv-destination path='out/rows'/><csv-destination input='in.error' path='out/errors'/></dataflow></package>");
            Fuzz.endsAlike(project, dice, source + "\n" + damaged);
        });
    }
}
