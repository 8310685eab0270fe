package dev.tributary.tools.report;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A project whose runs write a report. */
abstract class Reported {
    static final String ORDERS = """
            <csv-source name="orders" path="orders.csv" sorted-by="id">
              <column name="id" type="int32"/><column name="amount" from="amt" type="int32"/>
            </csv-source>
            """;

    Project project;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        project = new Project(folder)
                .with(request -> request.report(Path.of("report")))
                .write("orders.csv", "id,amt\n1,10\n2,20\n3,0\n")
                .write("people.csv", "id,name,amount\n1,Ann,5\n4,Bo,6\n");
    }

    JsonNode json() {
        return JsonMapper.shared().readTree(project.read("report/run.json"));
    }

    JsonNode flow() {
        return json().findValues("flow").stream()
                .filter(flow -> !flow.isNull())
                .findFirst()
                .orElseThrow();
    }

    JsonNode component(String name) {
        return flow().get("components")
                .valueStream()
                .filter(component -> component.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    String page() {
        return project.read("report/index.html");
    }
}
