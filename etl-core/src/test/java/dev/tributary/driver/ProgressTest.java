package dev.tributary.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.problem.StatusLine;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Operator;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final long SECOND = 1_000_000_000;

    private final StringWriter screen = new StringWriter();
    private final Driver driver = new Driver(
            List.of(),
            new RunSession(
                    Limits.of(1 << 20, 1, Path.of("unused")),
                    Log.to(line -> {}),
                    new Secrets(),
                    getClass().getClassLoader()));
    private final List<OperatorNode> nodes = driver.nodes;
    private final Log lines = Log.to(line -> screen.write(line + "\n"));

    @Test
    void aLogGetsALineLessAndLessOften() {
        add(null, List.of()).rowsOut[0] = 6000;
        Progress progress = new Progress(nodes, lines);
        for (long second = 1; second <= 200; second++) {
            progress.show(second * SECOND);
        }
        assertThat(screen.toString().lines())
                .hasSize(7)
                .startsWith("  after 5 s: 6,000 rows, 1,200 rows/s")
                .endsWith("  after 3 min 20 s: 6,000 rows, 30 rows/s");
    }

    @Test
    void aTerminalGetsABarThatIsWipedBeforeOtherLines() {
        add(new Completion(25, 100), List.of()).rowsOut[0] = 6000;
        Log terminal = StatusLine.on(new PrintWriter(screen), lines);
        new Progress(nodes, terminal).show(30 * SECOND);
        terminal.info("next");

        String bar = "[===>            ] 25%, 6,000 rows, 200 rows/s, 1 min 30 s left";
        assertThat(screen).hasToString(bar + "\r" + " ".repeat(bar.length()) + "\rnext\n");
    }

    @Test
    void aFlowIsNotDoneWhileASortHoldsItsRows() {
        add(new Completion(100, 100), List.of());
        add(new Completion(0, 7), List.of(new Step.Feed(0, 0, false, new Schema(List.of()))));
        new Progress(nodes, lines).show(10 * SECOND);
        assertThat(screen.toString()).contains("50%", "10 s left");
    }

    private OperatorNode add(Completion share, List<Step.Feed> inputs) {
        Operator operator = new Operator() {
            @Override
            public Completion share() {
                return share;
            }
        };
        Step step = new Step("step", "step", Position.of("package.xml"), inputs, List.of("step"), context -> operator);
        OperatorNode node = new OperatorNode(step, driver);
        node.open();
        nodes.add(node);
        return node;
    }
}
