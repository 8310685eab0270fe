package dev.tributary.component.scd;

import dev.tributary.component.jdbc.TableChanger;
import dev.tributary.component.jdbc.TableEdit;
import dev.tributary.component.scd.RoleOptions.Role;
import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.connection.jdbc.TableName;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.sort.ExternalSort;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sorts the input together with the table's versions, and then works through them key by key. */
final class ScdOperator implements Operator, TableChanger {
    private enum Stage {
        READ,
        COMPARE,
        REJECT
    }

    private final Database database;
    private final OperatorContext context;
    private final Dimension dimension;
    private final VersionWriter writer;
    private final Intake intake;
    private final StoredVersions stored;
    private final Rejects rejects;
    private final History history;
    private final KeyEncoder order;
    private final Map<Role, KeyEncoder> byRole = new EnumMap<>(Role.class);
    private final ExternalSort sort;
    private final KeySequence keys = new KeySequence();
    private final FlowConnection.Writing writing;
    private Stage stage = Stage.READ;

    ScdOperator(ScdPlan plan, Database database, Position position, OperatorContext context) {
        this.database = database;
        this.context = context;
        FlowConnection flow = FlowConnection.of(database, context);
        TableName table = plan.scd.table();
        Limits limits = context.resources().limits();
        try {
            if (plan.scd.create()
                    && table.find(flow.connection(), database.dialect()).isEmpty()) {
                TableEdit.create(table, plan.table, plan.identity(), database, context);
            }
            dimension = new Dimension(plan, flow.connection(), database.dialect());
            writer = new VersionWriter(dimension, limits);
        } catch (SQLException failure) {
            throw database.failure("write table " + table, failure);
        } catch (Mistake mistake) {
            throw RunFailure.other(String.join(" ", mistake.messages()));
        }
        intake = new Intake(dimension);
        stored = new StoredVersions(dimension, limits);
        rejects = new Rejects(plan, context);
        history = new History(dimension, rejects, writer);
        order = dimension.encoder(Role.KEY, dimension.origin, dimension.from, dimension.to);
        for (Role role : Role.values()) {
            byRole.put(role, dimension.encoder(role));
        }
        sort = new ExternalSort(dimension.layout.types(), context.resources());
        writing = flow.write(context, position, this);
    }

    @Override
    public void accept(int input, Batch batch) {
        List<RowFault> faults = new ArrayList<>();
        Batch rows = intake.take(batch, faults);
        rejects.keep(batch, faults);
        stored.expect(rows);
        sort.add(rows, () -> order.encode(rows));
    }

    @Override
    public boolean advance() {
        if (stage == Stage.REJECT) {
            return rejects.emit();
        }
        writing.awaitTurn();
        try {
            if (stage == Stage.READ) {
                read();
            } else {
                compare();
            }
        } catch (SQLException failure) {
            throw database.failure("write " + dimension.loading.table(), failure);
        }
        return true;
    }

    @Override
    public boolean mayHaveWritten(Table table) {
        return stage != Stage.READ && dimension.loading.table().sql().equals(table.sql());
    }

    private void read() throws SQLException {
        Batch rows = stored.next();
        if (rows == null) {
            stored.close();
            writer.begin();
            stage = Stage.COMPARE;
            return;
        }
        if (intake.goodRows() == 0 && dimension.plan.scd.missing() == Scd.Missing.CLOSE) {
            throw RunFailure.data(
                    null,
                    "there are no good rows, which often means that a source is broken, and missing=\"close\" would close every key of "
                            + dimension.loading.table() + ". Check the source, or close them with a <sql> task.");
        }
        sort.add(rows, () -> order.encode(rows));
    }

    private void compare() throws SQLException {
        Batch keyed = sort.next();
        if (keyed == null) {
            history.finishKey();
            writer.finish(context);
            context.count("rows replaced by a later one", history.superseded());
            writer.close();
            writing.finish();
            stage = Stage.REJECT;
            return;
        }
        Row.Page page =
                new Row.Page(keyed.select(IntStream.range(1, keyed.width()).toArray()), byRole);
        Vector codes = page.codes(Role.KEY);
        Vector origins = page.rows.column(dimension.origin);
        for (int row = 0; row < keyed.size(); row++) {
            if (keys.step(codes, row) > 0) {
                history.finishKey();
            }
            if (origins.getLong(row) == Dimension.FROM_TABLE) {
                history.addStored(new Row(page, row));
            } else if (origins.getLong(row) == Dimension.FROM_INPUT) {
                history.addInput(new Row(page, row));
            } else {
                history.addRejected();
            }
        }
        keys.pass(codes);
        history.leave(page);
    }

    @Override
    public void close() {
        stored.close();
        writer.close();
        rejects.close();
        sort.close();
    }
}
