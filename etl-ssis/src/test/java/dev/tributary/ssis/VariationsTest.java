package dev.tributary.ssis;

import static dev.tributary.ssis.Dtsx.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other ways in which authors and versions of SSIS say the same thing. */
class VariationsTest {
    private static final String TEXT = "wstr' length='20";

    private Migration migration;

    @BeforeEach
    void begin(@TempDir Path folder) {
        migration = new Migration(folder);
    }

    private String validated(String dtsx) throws IOException {
        migration.write("ssis/Test.dtsx", dtsx).importAll();
        String text = migration.read("etl/Test.xml");
        assertThat(migration.validate()).as("%s%n%s", migration.lines, text).isEqualTo(Status.DONE);
        return text;
    }

    private static String handler(String event, String sign, String variables) {
        return "<DTS:EventHandler EventName='" + event + "'>" + list("DTS:Variables", variables)
                + list("DTS:Executables", assign("log", "@trail = @trail + \"" + sign + "\" + @[System::SourceName]"))
                + "</DTS:EventHandler>";
    }

    private String trailOf(String attributes, String handlersOfB) throws IOException {
        String box = task(
                "box",
                "STOCK:SEQUENCE",
                list("DTS:EventHandlers", handler("OnPreExecute", "(", ""), handler("OnPostExecute", ")", ""))
                        + list(
                                "DTS:Executables",
                                assign("a", "@trail = @trail + \"!\""),
                                assign("off", "@trail = \"\"").replace("refId", "Disabled='True' refId"),
                                task("b", "STOCK:SEQUENCE", list("DTS:EventHandlers", handlersOfB))));
        migration.run(pack(
                list("DTS:ConnectionManagers", database(), file("out", "t")),
                list("DTS:Variables", variable("trail", 8, "")),
                list("DTS:Executables", box.replaceFirst("refId", attributes + " refId"), showTrail())));
        return migration.read("out.csv").substring(2).strip();
    }

    @Test
    void aContainersHandlersRunForEachTaskWithinUntilOneStopsTheEvent() throws IOException {
        String stop = variable("Propagate", 11, "0").replace("User", "System");
        assertThat(trailOf("", handler("OnPreExecute", "1", "") + handler("OnPostExecute", "2", stop)))
                .isEqualTo("(box(a!)a1b(b2b)box");
    }

    @Test
    void handlersThatAreSwitchedOffDoNotRun() throws IOException {
        assertThat(trailOf("DisableEventHandlers='True'", "")).isEqualTo("!");
    }

    @Test
    void odbcIsKnownUnderItsFirstMakersName() throws IOException {
        migration.run(only(
                database() + file("out", "t"),
                flow(
                        "f",
                        "q.0>out.0",
                        component(
                                "q",
                                "AttunitySSISODBCSrc.2",
                                "db",
                                "AccessMode=1|SQLCommand=select 'x' t",
                                "",
                                read("q", "t nText")),
                        destination("out", "q[t]"))));
        assertThat(migration.read("out.csv")).isEqualTo("t\nx\n");
    }

    @Test
    void samplingUnderAGuidAndLinguisticCasingConvert() throws IOException {
        migration
                .write("in.csv", "t\nab\n")
                .run(only(
                        file("in", "t") + file("out", "u"),
                        flow(
                                "f",
                                "in.0>s.0 s.0>m.0 m.0>out.0",
                                source("in", "t " + TEXT),
                                component(
                                        "s",
                                        "{00000000-0000-0000-0000-000000000001}",
                                        "",
                                        "SamplingValue=100",
                                        input("s.0"),
                                        output("s.0", "synchronousInputId='in s.0' Selected='true'")),
                                component(
                                        "m",
                                        "Microsoft.CharacterMap",
                                        "",
                                        "",
                                        input("m.0"),
                                        output(
                                                "m.0",
                                                "",
                                                gives(
                                                        "m[u]",
                                                        TEXT,
                                                        "MapFlags=16777728|InputColumnLineageID=#{in[t]}"))),
                                destination("out", "m[u]"))));
        assertThat(migration.read("out.csv")).isEqualTo("u\nAB\n");
    }

    private static String sheet(String name) {
        return component(
                name,
                "Microsoft.ExcelDestination",
                "book",
                "OpenRowset=" + name + "$",
                written(name, "in[n]", "in[t]"),
                "");
    }

    @Test
    void aQueryOnASheetPassesOverEmptyCells() throws IOException {
        migration
                .write("in.csv", "n,t\n1,a\n,b\n3,c\n")
                .run(only(
                        file("in", "n", "t")
                                + file("out", "t")
                                + connection("book", "EXCEL", "ConnectionString='Data Source=book.xlsx'", ""),
                        flow(
                                "write",
                                "in.0>one.0 in.0>two.0",
                                component(
                                        "in",
                                        "Microsoft.FlatFileSource",
                                        "in",
                                        "RetainNulls=true",
                                        "",
                                        read("in", "n i4", "t " + TEXT)),
                                sheet("one"),
                                sheet("two")),
                        flow(
                                "read",
                                "x.0>out.0",
                                component(
                                        "x",
                                        "Microsoft.ExcelSource",
                                        "book",
                                        "AccessMode=2|SqlCommand=SELECT * FROM [one$] WHERE [n] IS NOT NULL AND t is not null;",
                                        "",
                                        read("x", "n r8", "t " + TEXT)),
                                destination("out", "x[t]"))));
        assertThat(migration.read("out.csv")).isEqualTo("t\na\nc\n");
    }

    @Test
    void connectionsThatWereLeftOutBecomeParameters() throws IOException {
        assertThat(
                        validated(
                                only(
                                        "",
                                        flow(
                                                "f",
                                                "",
                                                component(
                                                        "x",
                                                        "Microsoft.ExcelSource",
                                                        "book",
                                                        "OpenRowset=one$",
                                                        "",
                                                        read("x", "n r8"))),
                                        task(
                                                "m",
                                                "Microsoft.SendMailTask",
                                                list(
                                                        "DTS:ObjectData",
                                                        "<SendMailTaskData SMTPServer='post' From='a@example.com' To='b@example.com' Priority='High'/>")))))
                .contains(
                        "<excel-source",
                        "<parameter name=\"book.path\"/>",
                        "<parameter name=\"post.host\"/>",
                        "priority");
    }

    @Test
    void aPathThatWasSavedEmptyMustBeGiven() throws IOException {
        String delete = task(
                "d",
                "Microsoft.FileSystemTask",
                list(
                        "DTS:ObjectData",
                        "<FileSystemData TaskOperationType='DeleteFile' TaskSourcePath='User::p' TaskIsSourceVariable='True'/>"));
        assertThat(validated(pack(list("DTS:Variables", variable("p", 8, "")), list("DTS:Executables", delete))))
                .contains("<parameter name=\"p\"/>");
    }

    @Test
    void theCreationDateARareLocaleAndATuningExpressionConvert() throws IOException {
        String derive = component(
                "d",
                "Microsoft.DerivedColumn",
                "",
                "",
                input("d.0"),
                output("d.0", "", gives("d[y]", "i4", "Expression=MONTH(@[System::CreationDate]) + #{in[n]}")));
        String tuning = "<DTS:PropertyExpression Name='AutoAdjustBufferSize'>true</DTS:PropertyExpression>";
        migration
                .write("in.csv", "n\n10\n")
                .run(only(
                                file("in", "n") + file("out", "y"),
                                flow(
                                                "f",
                                                "in.0>d.0 d.0>out.0",
                                                source("in", "n i4"),
                                                derive,
                                                destination("out", "d[y]"))
                                        .replace("<DTS:ObjectData>", tuning + "<DTS:ObjectData>"))
                        .replace("DTS:LocaleID='1033'", "DTS:LocaleID='8201' DTS:CreationDate='3/4/2015 1:02:03 PM'"));
        assertThat(migration.read("out.csv")).isEqualTo("y\n13\n");
    }
}
