package dev.tributary.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.bench.data.Column;
import dev.tributary.bench.data.CsvInput;
import dev.tributary.bench.data.Input;
import dev.tributary.bench.data.Inputs;
import dev.tributary.bench.run.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class WorkloadsTest {
    @Test
    void packagesDeclareTheTypesThatPeersAreGiven() throws Exception {
        for (Workload workload : Workloads.ALL) {
            Path file = Layout.locate().packageOf(workload);
            for (Input input : Inputs.mentionedIn(Files.readString(file))) {
                // These read text, to convert it themselves.
                if (input instanceof CsvInput csv && !workload.name().startsWith("convert")) {
                    assertThat(declaredColumns(file, csv))
                            .as(workload.name())
                            .isNotEmpty()
                            .isSubsetOf(csv.columns());
                }
            }
        }
    }

    @Test
    void selectsByGlob() {
        assertThat(Workloads.select(List.of("fixed-*", "fixed-read")))
                .extracting(Workload::name)
                .containsExactly("fixed-read", "fixed-write");
    }

    @Test
    void unknownNameListsTheChoices() {
        assertThatThrownBy(() -> Workloads.select(List.of("sort"))).hasMessageContaining("sort-join-256m");
    }

    private static List<Column> declaredColumns(Path file, Input input) throws Exception {
        NodeList elements = (NodeList) XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        "//csv-source[@path='${data}/" + input.fileName() + "']/column",
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(file.toFile()),
                        XPathConstants.NODESET);
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < elements.getLength(); index++) {
            Element element = (Element) elements.item(index);
            columns.add(new Column(element.getAttribute("name"), element.getAttribute("type")));
        }
        return columns;
    }
}
