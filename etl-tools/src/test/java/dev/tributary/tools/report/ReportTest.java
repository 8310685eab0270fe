package dev.tributary.tools.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request;
import dev.tributary.task.Flaky;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class ReportTest extends Reported {
    private static final String COPY = ORDERS + "<csv-destination name='out' path='out.csv'/>";

    @Test
    void hasTheRowsOnEachPathAndTheOrderOfEachStream() {
        project.runFlow(ORDERS + """
                <split name="size"><case name="large" when="amount > 5"/></split>
                <sort name="down" input="size.large" by="amount desc"/>
                <csv-destination path="out.csv"/>
                <discard input="size.default"/>
                """).succeeds("Report: ");

        assertThat(flow().get("paths")
                        .valueStream()
                        .map(path -> path.get("stream").asString() + " " + path.get("rows")))
                .containsExactly("orders 3", "size.large 2", "down 2", "size.default 1");
        assertThat(component("down").at("/outputs/0/order").asString()).isEqualTo("sorted by amount desc");
        assertThat(flow().at("/committed/rowsOut").asLong()).isEqualTo(2);
        assertThat(page())
                .contains("<tspan>large </tspan>2<", "sorted by amount desc")
                .doesNotContain("http:", "https:", " src=");
    }

    @Test
    void plotsTheRunsOfTheSamePackages() {
        project.with(Request::keepHistory).runFlow(COPY).succeeds();
        assertThat(page()).doesNotContain("Past runs");
        project.write("other.xml", "<package><log message='x'/></package>").run("other.xml");
        project.runPackage("<fail message='no'/>").fails();
        project.write("orders.csv", "id,amt\n1,10\n").runFlow(COPY).succeeds();

        assertThat(json().get("history")
                        .valueStream()
                        .map(run -> run.get("status").asString() + run.get("rowsOut")))
                .containsExactly("done3", "failed0", "done1");
        assertThat(page())
                .contains(
                        "aria-label=\"Rows written of the last 3 runs, at most 3.",
                        "done, 1\" data-mark=\"\"><i style=\"height:33%\">",
                        "failed, 0\" data-mark=\"×\"");
    }

    @Test
    void spillIsChargedToWhatHeldTheRows() {
        project.write(
                "orders.csv",
                IntStream.range(0, 5000).mapToObj(n -> n + "," + -n).collect(joining("\n", "id,amt\n", "\n")));
        project.cramped()
                .runFlow(ORDERS + "<sort name='s' by='amount'/><csv-destination name='out' path='out.csv'/>")
                .succeeds();

        assertThat(component("s").at("/work/spilledBytes").asLong())
                .isPositive()
                .isEqualTo(flow().at("/work/spilledBytes").asLong());
        assertThat(flow().get("components")
                        .valueStream()
                        .mapToDouble(each -> each.at("/work/millis").asDouble())
                        .sum())
                .isPositive()
                .isLessThanOrEqualTo(flow().at("/work/millis").asDouble());
    }

    @Test
    void aFailedFlowHasFiguresAndBlamesOnlyTheComponentThatFailed() {
        project.runFlow(ORDERS + "<derive name='ratio'><column name='r'>id / amount</column></derive><discard/>")
                .fails();

        assertThat(failed()).containsExactly("ratio");
        assertThat(component("ratio").at("/work/rowsIn").asLong()).isEqualTo(3);
        assertThat(flow().get("committed").isNull()).isTrue();
        assertThat(json().at("/packages/0/tasks/0/failure").asString()).contains("zero");
        assertThat(json().get("status").asString()).isEqualTo("failed");
    }

    @Test
    void whileARunGoesOnTheReportBeforeItDoesNotSpeakForIt() {
        project.runFlow(ORDERS + "<discard/>").succeeds();
        try (Running run = project.start(Gate.task("held")).at("held")) {
            assertThat(json().get("status").asString()).isEqualTo("running");
            assertThat(page()).contains("or it was killed").doesNotContain("state done");
            run.open("held").result().succeeds();
        }
        assertThat(json().get("status").asString()).isEqualTo("done");
    }

    @Test
    void everyFailureInALoopIsKeptWithItsPass() {
        project.write("in/a.csv", "id,amt\nx,1\n")
                .write("in/b.csv", "id,amt\n1,1\n")
                .write("in/c.csv", "id\n1\n");
        Result result =
                project.runPackage("<foreach-file path='in/*' variable='f'><sequence on-error='handled'><dataflow>"
                        + ORDERS.replace("orders.csv", "${f}") + "<discard/></dataflow></sequence></foreach-file>"
                        + "<on-success><log message='${run.summary}'/></on-success>");

        result.succeeds("failed in 2 of 3 passes: (foreach-file, pass 1: in/a.csv), (foreach-file, pass 3: in/c.csv)");
        assertThat(result.log().substring(result.log().indexOf("dataflow: failed in 2 of 3 passes")))
                .contains("\"x\" is not an int32", "no column \"amt\"");
        assertThat(json().at("/packages/0/tasks/0/tasks/0/tasks/0/failures").findValuesAsString("pass"))
                .containsExactly("foreach-file, pass 1: in/a.csv", "foreach-file, pass 3: in/c.csv");
        assertThat(page()).contains("It failed in 2 of 3 passes", "pass 3: in/c.csv");
    }

    @Test
    void veryManyFailuresAreCountedAndOnlyTheFirstKept() {
        Result result =
                project.runPackage("<while condition='true' max-passes='3000'><fail on-error='continue'/></while>"
                        + "<on-failure><log message='${run.summary}'/></on-failure>");

        assertThat(result.fails("The log has the other 2,900.").errors())
                .hasSize(1002)
                .contains("The log has 2,000 more errors here.")
                .last()
                .asString()
                .contains("still true after 3,000 passes");
        assertThat(json().at("/packages/0/tasks/0/tasks/0/failures")).hasSize(1000);
        assertThat(json().at("/packages/0/tasks/0/tasks/0/failedPasses").asLong())
                .isEqualTo(3000);
    }

    @Test
    void aTryThatAnotherMadeGoodIsLeftOut() {
        project.runPackage("<sequence retries='1' retry-delay='0s'><sequence><log message=''/>" + Flaky.failing("f", 1)
                        + "</sequence></sequence>")
                .succeeds();

        assertThat(json().findValuesAsString("state")).containsOnly("done");
        assertThat(json().findValuesAsString("passes")).containsOnly("1");
    }

    @Test
    void aSourceIsBlamedThoughAJoinWasPullingIt() {
        project.write("orders.csv", "id,amt\n1,x\n");
        project.runFlow(ORDERS + "<merge-join left='orders' right='orders' type='semi'/><discard/>")
                .fails();
        assertThat(failed()).containsExactly("orders");
    }

    @Test
    void aFlowThatCannotBeBoundIsStillDrawn() {
        project.runFlow("<csv-source name='in' path='absent.csv'/><sort by='a'/><discard/>")
                .fails("absent.csv");
        assertThat(failed()).containsExactly("in");
        assertThat(flow().get("paths")).hasSize(2);
    }

    @Test
    void aLoopShowsThePassThatFailedBesideThoseThatWereCommitted() {
        project.write("in/a.csv", "n\n1\n2\n").write("in/b.csv", "n\nx\n").write("in/c.csv", "n\n3\n");
        project.runPackage("""
                <foreach-file path="in/*.csv" variable="f"><dataflow on-error="handled">
                  <csv-source name="in" path="${f}"><column name="n" type="int32"/></csv-source>
                  <csv-destination path="all.csv" mode="append"/>
                </dataflow></foreach-file>
                """).succeeds();
        assertThat(failed()).containsExactly("in");
        assertThat(flow().at("/committed/rowsOut").asLong()).isEqualTo(3);
        assertThat(page()).contains("<dt>rows written</dt><dd>3<");
    }

    @Test
    void rowsThatATransactionRolledBackDoNotCountAsWritten() {
        project.runPackage("<jdbc-connection name='db' url='jdbc:h2:./shop'/><sequence transaction='db'><dataflow>"
                        + COPY + "</dataflow><fail message='no.'/></sequence>")
                .fails("rolled back");
        assertThat(flow().get("committed").isNull()).isTrue();
        assertThat(page()).contains("<dt>rows read</dt><dd>3<", "<dt>rows written</dt><dd>0<", "· rolled back");
    }

    @Test
    void anInvalidPackageReplacesTheReportOfAGoodRun() {
        project.runFlow(COPY).succeeds();
        project.runFlow(ORDERS + "<sort by='amuont'/><discard/>").isInvalid();
        assertThat(json().get("status").asString()).isEqualTo("invalid");
        assertThat(page()).contains("amuont").doesNotContain("out.csv");
    }

    @Test
    void namesAndValuesStayText() {
        project.write("odd.csv", "<img src=x>\n</script><b>\n");
        project.runFlow("""
                <csv-source name="&lt;i>{{title}}&quot;" path="odd.csv"><column name="&lt;img src=x>" type="int32"/></csv-source>
                <csv-destination path="out.csv"/>
                """).fails();
        assertThat(page())
                .contains("&lt;i&gt;{{title}}&quot;", "&lt;img src", "&lt;/script&gt;&lt;b&gt;")
                .doesNotContain("<img", "<i>", "</script><b>");
    }

    @Test
    void noSecretAppearsEvenEscapedOrCut() {
        String secret = "hunter<2>&\"" + "long".repeat(20);
        String inXml = secret.replace("&", "&amp;").replace("<", "&lt;");
        project.write("orders.csv", "id,amt\n1,\"" + secret.replace("\"", "\"\"") + "\"\n");
        project.with(request -> request.parameters(Map.of("key", secret)))
                .runPackage("<parameter name='key' secret='true'/><dataflow name='" + inXml + "'>" + ORDERS
                        + "<derive name='" + inXml + "'><column name='" + inXml + "'>'" + inXml + "'</column></derive>"
                        + "<csv-destination path='${key}.csv'/></dataflow>")
                .fails();
        assertThat(page() + project.read("report/run.json")).contains("***").doesNotContain("hunter", "longlong");
    }

    @Test
    void aReportThatCannotBeWrittenLeavesTheOutcomeAsItIs() {
        project.write("report", "a file is in the way");
        project.runFlow(COPY).succeeds("The report was not written");
        project.write("orders.csv", "id,amt\n1,x\n");
        assertThat(project.runFlow(COPY).fails("The report was not written").errors())
                .singleElement()
                .asString()
                .contains("\"x\"");
    }

    @Test
    void aDamagedFileOfLayoutsIsMadeAgain() {
        project.runFlow(COPY).succeeds();
        String layouts = project.read("report/.layouts");
        project.write("report/.layouts", layouts.replace(";", ";9"));
        project.runFlow(COPY).succeeds("Report: ");
        assertThat(project.read("report/.layouts")).isEqualTo(layouts);
    }

    private List<String> failed() {
        return flow().get("components")
                .valueStream()
                .filter(component -> component.get("failed").asBoolean())
                .map(component -> component.get("name"))
                .map(JsonNode::asString)
                .toList();
    }
}
