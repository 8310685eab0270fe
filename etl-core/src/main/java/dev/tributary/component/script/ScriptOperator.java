package dev.tributary.component.script;

import dev.tributary.binding.script.ScriptHost;
import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Operator;
import dev.tributary.script.RowError;
import dev.tributary.script.RowScript;
import org.jspecify.annotations.Nullable;

/** Calls the script for each row, on the driver's thread. */
final class ScriptOperator implements Operator {
    private final ScriptHost host;
    private final Schema input;
    private final InputRow.Header header;
    private final AddedRows added;
    private @Nullable RowScript script;
    private long rowsSeen;

    ScriptOperator(ScriptHost host, Schema input, AddedRows added) {
        this.input = input;
        this.host = host;
        this.added = added;
        header = new InputRow.Header(input);
    }

    private RowScript started() {
        if (script == null) {
            RowScript made = host.make(RowScript.class);
            host.call(() -> made.start(host));
            script = made;
        }
        return script;
    }

    @Override
    public void accept(int input, Batch batch) {
        RowScript running = started();
        for (int from = 0; from < batch.size(); ) {
            int first = from;
            long before = rowsSeen;
            host.call(() -> process(running, batch, first));
            from += (int) (rowsSeen - before);
            added.emit(batch.slice(first, from));
        }
    }

    /** Goes on until there is a batch of output, so that a script that multiplies rows does not pile them up. */
    private void process(RowScript running, Batch batch, int first) throws InterruptedException {
        for (int row = first; row < batch.size() && !added.isFull(); row++) {
            rowsSeen++;
            try {
                running.process(new InputRow(header, batch, row), added);
                added.take(row - first);
            } catch (RowError rejection) {
                added.reject(row - first, String.valueOf(rejection.getMessage()));
            } catch (InterruptedException cancelled) {
                throw cancelled;
            } catch (Exception thrown) {
                throw host.failure(thrown, " on row " + Wording.number(rowsSeen))
                        .followedBy(batch.whence(input, row));
            }
        }
    }

    @Override
    public boolean advance() {
        RowScript running = started();
        host.call(() -> running.finish(added.atEnd()));
        host.closeScript();
        added.finish();
        return false;
    }

    @Override
    public void close() {
        host.abandonScript();
    }
}
