package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackendsTest {
    private static final String FLOW = """
            <xml-source path="in.xml" rows="/a/b"><column name="id"/></xml-source>
            <csv-destination path="%s"/>
            """;

    @TempDir
    Path folder;

    @Test
    void anUnknownEngineIsRefused() {
        Result result =
                new Project(folder).with(request -> request.engine("flink")).runFlow(FLOW.formatted("out.csv"));

        assertThat(result.status()).isEqualTo(Outcome.Status.INVALID);
        assertThat(result.log()).contains("there is no engine \"flink\" on the class path");
    }

    @Test
    void validationNamesWhatCannotBeSpread() {
        Result result = new Project(folder)
                .with(request -> request.engine("splits").properties(Map.of("split.bytes", "1")))
                .validateFlow(FLOW.formatted("out.csv"));

        assertThat(result.log()).containsOnlyOnce("cannot be spread").contains("xml-source: it cannot be spread");
    }

    @Test
    void theEmbeddedEngineDoesNotTakeAnAddressForAFolder() {
        assertThat(new Project(folder)
                        .validateFlow(FLOW.formatted("hdfs://cluster/out.csv"))
                        .log())
                .contains("it is an address, and the embedded engine reaches only files");
    }
}
