package dev.tributary.ssis;

import static dev.tributary.ssis.Dtsx.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ControlFlowTest {
    private static final String AND = "LogicalAnd='True' ";

    private Migration migration;
    private Path folder;

    @BeforeEach
    void begin(@TempDir Path temporary) {
        folder = temporary;
        migration = new Migration(folder);
    }

    private static String mark(String name) {
        return assign(name, "@[User::trail] = @[User::trail] + \"" + name + "\"");
    }

    /** Runs the tasks in a container, and then writes the variable {@code trail} to a file whatever happened. */
    private String trailOf(Status expected, String constraints, String... tasks) throws IOException {
        migration.run(
                pack(
                        list("DTS:ConnectionManagers", database(), file("out", "t")),
                        list(
                                "DTS:Variables",
                                variable("trail", 8, ""),
                                variable("n", 3, "1"),
                                variable("item", 8, ""),
                                variable("rows", 13, "")),
                        list(
                                "DTS:Executables",
                                showTrail(),
                                task(
                                        "all",
                                        "STOCK:SEQUENCE",
                                        list("DTS:Executables", tasks)
                                                + list("DTS:PrecedenceConstraints", constraints))),
                        list("DTS:PrecedenceConstraints", then("all", "show", AND + "Value='2'"))),
                expected);
        return migration.read("out.csv").substring(2).strip();
    }

    @Test
    void aFailureTakesItsOwnPathAndStillFailsTheRun() throws IOException {
        assertThat(trailOf(
                        Status.FAILED,
                        then("bad", "s", AND)
                                + then("bad", "f", AND + "Value='1'")
                                + then("s", "j", "")
                                + then("f", "j", ""),
                        mark("j"),
                        mark("s"),
                        mark("f"),
                        sql("bad", "select * from absent", "", "")))
                .isEqualTo("fj");
    }

    @Test
    void conditionsAreTestedWhenTheTaskBeforeThemEnds() throws IOException {
        assertThat(trailOf(
                        Status.DONE,
                        then("a", "set", AND + "EvalOp='3' Expression='@n == 1'")
                                + then("a", "no", AND + "EvalOp='3' Expression='@n != 1'")
                                + then("no", "never", AND)
                                + then("set", "b", AND),
                        mark("a"),
                        assign("set", "@n := 2"),
                        mark("no"),
                        mark("never"),
                        mark("b")))
                .isEqualTo("ab");
    }

    @Test
    void aDisabledTaskIsPassedOverAndAnErrorHandlerRuns() throws IOException {
        String handler = list(
                "DTS:EventHandlers",
                "<DTS:EventHandler EventName='OnError'>" + list("DTS:Executables", mark("h")) + "</DTS:EventHandler>");
        assertThat(trailOf(
                        Status.FAILED,
                        then("off", "a", AND) + then("a", "bad", AND),
                        mark("off").replace("refId", "Disabled='True' refId"),
                        mark("a"),
                        sql("bad", "nonsense", "", "").replace("<DTS:ObjectData>", handler + "<DTS:ObjectData>")))
                .isEqualTo("ah");
    }

    @Test
    void loopsGoThroughRowsFilesAndNumbers() throws IOException {
        migration.write("drop/p.txt", "").write("drop/q.txt", "").write("drop/r.csv", "");
        Function<Integer, String> body = index -> list(
                        "DTS:ForEachVariableMappings",
                        "<DTS:ForEachVariableMapping VariableName='User::item' ValueIndex='" + index + "'/>")
                + list("DTS:Executables", assign("add", "@trail = @trail + @item"));
        assertThat(
                        trailOf(
                                Status.DONE,
                                "",
                                sql(
                                        "query",
                                        "values (1, 'x'), (2, 'y')",
                                        "ResultType='ResultSetType_Rowset'",
                                        "<ResultBinding ResultName='0' DtsVariableName='User::rows'/>"),
                                task(
                                        "rows",
                                        "STOCK:FOREACHLOOP",
                                        list(
                                                        "DTS:ForEachEnumerator",
                                                        list("DTS:ObjectData", "<FEEADO VarName='User::rows'/>"))
                                                + body.apply(1)),
                                task(
                                        "files",
                                        "STOCK:FOREACHLOOP",
                                        list(
                                                        "DTS:ForEachEnumerator",
                                                        list(
                                                                "DTS:ObjectData",
                                                                list(
                                                                        "ForEachFileEnumeratorProperties",
                                                                        "<FEFEProperty Folder='drop'/><FEFEProperty FileSpec='*.txt'/><FEFEProperty FileNameRetrievalType='2'/>")))
                                                + body.apply(0)),
                                task("count", "STOCK:FORLOOP", list("DTS:Executables", mark("z")))
                                        .replaceFirst(
                                                "refId",
                                                "InitExpression='@n = 0' EvalExpression='2 > @n' AssignExpression='@n = @n + 1' refId")))
                .isEqualTo("xypqzz");
    }

    @Test
    void typedItemsNameTheFoldersToCreate() throws IOException {
        String items = list(
                "FEIEItems",
                list("FEIEItem", "<FEIEItemValue Value='made/a'/>"),
                list("FEIEItem", "<FEIEItemValue Value='made/b'/>"));
        trailOf(
                Status.DONE,
                "",
                task(
                        "each",
                        "STOCK:FOREACHLOOP",
                        list("DTS:ForEachEnumerator", list("DTS:ObjectData", items))
                                + list(
                                        "DTS:ForEachVariableMappings",
                                        "<DTS:ForEachVariableMapping VariableName='User::item' ValueIndex='0'/>")
                                + list(
                                        "DTS:Executables",
                                        task(
                                                "make",
                                                "Microsoft.FileSystemTask",
                                                list(
                                                        "DTS:ObjectData",
                                                        "<FileSystemData TaskOperationType='CreateDirectory' TaskSourcePath='User::item' TaskIsSourceVariable='True'/>")))));
        assertThat(List.of(folder.resolve("made/a"), folder.resolve("made/b"))).allMatch(Files::isDirectory);
    }

    @Test
    void aRequiredTransactionIsRolledBack() throws IOException {
        String both = task(
                        "both",
                        "STOCK:SEQUENCE",
                        list(
                                "DTS:Executables",
                                sql("add", "insert into t values (1)", "", ""),
                                sql("bad", "insert into t values (1 / 0)", "", "")))
                .replaceFirst("refId", "TransactionOption='2' refId");
        assertThat(trailOf(
                        Status.FAILED,
                        then("make", "both", AND) + then("both", "count", AND + "Value='2'"),
                        sql("make", "create table t(n int)", "", ""),
                        both,
                        sql(
                                "count",
                                "select count(*) from t",
                                "ResultType='ResultSetType_SingleRow'",
                                "<ResultBinding ResultName='0' DtsVariableName='User::trail'/>")))
                .isEqualTo("0");
    }

    @Test
    void sqlIsBuiltByAnExpressionAndFillsVariablesFromItsFirstRow() throws IOException {
        String built =
                "<DTS:PropertyExpression Name='SqlStatementSource'>\"select 0, x * cast(? as int) || '?' t from system_range(3, \" + (DT_WSTR,5)(@n + 5) + \")\"</DTS:PropertyExpression>";
        assertThat(trailOf(
                        Status.DONE,
                        "",
                        sql(
                                        "query",
                                        "",
                                        "ResultType='ResultSetType_SingleRow'",
                                        "<ParameterBinding ParameterName='0' DtsVariableName='User::n'/><ResultBinding ResultName='t' DtsVariableName='User::trail'/>")
                                .replace("<DTS:ObjectData>", built + "<DTS:ObjectData>")))
                .isEqualTo("3?");
    }

    @Test
    void aContainerFailsEvenIfAConstraintLedOnFromItsFailedTask() throws IOException {
        String body = list("DTS:Executables", sql("bad", "nonsense", "", ""), mark("c"))
                + list("DTS:PrecedenceConstraints", then("bad", "c", AND + "Value='2'"));
        String loop = task("loop", "STOCK:FORLOOP", body)
                .replaceFirst("refId", "EvalExpression='4 > @n' AssignExpression='@n = @n + 1' refId");
        assertThat(trailOf(
                        Status.FAILED,
                        then("loop", "s", AND) + then("loop", "f", AND + "Value='1'"),
                        loop,
                        mark("s"),
                        mark("f")))
                .isEqualTo("cf");
    }

    @Test
    void nestedLoopsOfOneNameCountApart() throws IOException {
        String items =
                list("DTS:ForEachEnumerator", list("DTS:ObjectData", list("FEIEItems", "<FEIEItem/>".repeat(2))));
        String inner = task("each", "STOCK:FOREACHLOOP", items + list("DTS:Executables", mark("x")));
        assertThat(trailOf(Status.DONE, "", task("each", "STOCK:FOREACHLOOP", items + list("DTS:Executables", inner))))
                .isEqualTo("xxxx");
    }
}
