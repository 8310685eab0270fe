package dev.tributary.tools.preview;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.driver.Driver;
import dev.tributary.driver.Step;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.Session;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The end of a preview. It stops the flow by throwing, so that the rest is not read and nothing commits. */
public final class FirstRows implements Operator {
    private static final int LONGEST_VALUE = 60;

    private final int wanted;
    private final List<TextRow> rows = new ArrayList<>();
    private @Nullable Port port;
    private boolean sawAll;

    private static final class Enough extends RuntimeException {
        Enough() {
            super(null, null, false, false);
        }
    }

    public FirstRows(int wanted) {
        this.wanted = wanted;
    }

    public Node reading(Port output) {
        port = output;
        return Node.builder().reading(output).runBy(context -> this);
    }

    public boolean isBound() {
        return port != null;
    }

    @Override
    public void accept(int input, Batch batch) {
        rows.addAll(TextRow.of(requireNonNull(port).schema(), batch, wanted - rows.size()));
        if (rows.size() == wanted) {
            throw new Enough();
        }
    }

    @Override
    public boolean advance() {
        sawAll = true;
        throw new Enough();
    }

    /** Runs the steps, and logs the rows that came, even if a failure followed them. */
    public void show(String name, List<Step> steps, Session session) {
        try {
            new Driver(steps, session).run();
        } catch (Enough stopped) {
            log(name, session);
        } catch (RunFailure failure) {
            if (!rows.isEmpty()) {
                log(name, session);
            }
            // A script on the way reports whatever passes through it as its own failure.
            if (rows.size() < wanted) {
                throw failure;
            }
        }
    }

    private void log(String name, Session session) {
        Port shown = requireNonNull(port);
        session.log()
                .info(name + ": " + (sawAll ? "" : "the first ") + Wording.count(rows.size(), "row")
                        + (sawAll ? " in all, " : ", ") + shown.describeOrder());
        TextTable table = new TextTable(shown.schema(), LONGEST_VALUE, session.secrets());
        rows.forEach(row -> table.add("", row, ""));
        table.lines().forEach(session.log()::info);
    }
}
