package dev.tributary.fault;

import dev.tributary.jdbc.dialect.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Changes a PostgreSQL's tables {@code orders} and {@code total} at random. Every transaction keeps the amounts of both
 * adding up to zero. One transaction, on the odd ids, stays open while others commit, so its updated_at is early.
 */
final class Churn implements AutoCloseable {
    static final String TABLES = """
            create table orders(id int primary key, amount int not null, note text, updated_at timestamptz not null default now());
            create table total(id int primary key, amount int not null, updated_at timestamptz not null default now())""";

    private static final int SPAN = 40;

    private final Random random;
    private final boolean deletes;
    private final Connection prompt;
    private final Connection late;
    private int nextId;

    /** It makes the tables. Keys change too if it {@code deletes}. */
    Churn(String url, long seed, boolean deletes) throws SQLException {
        random = new Random(seed);
        this.deletes = deletes;
        prompt = DriverManager.getConnection(url);
        late = DriverManager.getConnection(url);
        late.setAutoCommit(false);
        Sql.execute(prompt, TABLES + "; insert into total values (0, 0), (1, 0)");
        while (nextId < 10 * SPAN) {
            change(prompt, random.nextInt(2), insert());
        }
    }

    /** One change that commits, one that waits, or the end of those that wait. */
    void step() throws SQLException {
        switch (random.nextInt(12)) {
            case 0 -> commitLate();
            case 1 -> late.rollback();
            case 2, 3, 4, 5 -> change(late, 1, statement());
            default -> {
                Sql.execute(prompt, "set synchronous_commit = " + random.nextBoolean());
                change(prompt, 0, statement());
            }
        }
    }

    void commitLate() throws SQLException {
        late.commit();
    }

    private String statement() {
        int from = random.nextInt(nextId);
        String some = " where id % 2 = {side} and id between " + from + " and " + (from + random.nextInt(SPAN));
        return switch (random.nextInt(deletes ? 5 : 3)) {
            case 0 -> insert();
            case 1, 2 ->
                "update orders set updated_at = now(), note = md5(note), amount = " + random.nextInt(100) + some;
            case 3 -> "delete from orders" + some;
            default -> "update orders set updated_at = now(), id = id + " + (takeIds() - from + 1) / 2 * 2 + some;
        };
    }

    private String insert() {
        int first = takeIds();
        return "insert into orders select n, n % 100, nullif(n % 7, 0) from generate_series(" + first + ", "
                + (first + random.nextInt(SPAN)) + ") n where n % 2 = {side}";
    }

    private int takeIds() {
        nextId += SPAN + 2;
        return nextId - SPAN - 2;
    }

    private static void change(Connection connection, int side, String sql) throws SQLException {
        String balance = "; update total set updated_at = now(),"
                + " amount = (select -coalesce(sum(amount), 0) from orders where id % 2 = {side}) where id = {side}";
        Sql.execute(connection, (sql + balance).replace("{side}", String.valueOf(side)));
    }

    /** Goes on changing the tables while the work is done. */
    <T> T during(Callable<T> work) throws Exception {
        AtomicBoolean isDone = new AtomicBoolean();
        FutureTask<Boolean> changes = new FutureTask<>(() -> {
            while (!isDone.get()) {
                step();
                Thread.sleep(random.nextInt(60));
            }
            return true;
        });
        Thread thread = new Thread(changes, "test-churn");
        thread.start();
        try {
            return work.call();
        } finally {
            isDone.set(true);
            thread.join();
            changes.get();
        }
    }

    /** What has committed. */
    List<String> rows(String table) throws SQLException {
        return rows(prompt, table);
    }

    static List<String> rows(Connection connection, String table) throws SQLException {
        return Sql.texts(connection, "select t::text from " + table + " t order by 1");
    }

    @Override
    public void close() throws SQLException {
        late.close();
        prompt.close();
    }
}
