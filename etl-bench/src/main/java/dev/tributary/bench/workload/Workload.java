package dev.tributary.bench.workload;

import dev.tributary.bench.peer.DuckDb;
import dev.tributary.bench.peer.Peer;
import dev.tributary.bench.peer.SparkSql;
import dev.tributary.bench.peer.SqlScript;
import dev.tributary.bench.postgres.Psql;
import dev.tributary.bench.run.Layout;
import dev.tributary.bench.verify.Check;
import dev.tributary.bench.verify.RowCheck;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One job, done by a package of ours and by a peer.
 *
 * @param packageName the package in {@code src/etl}, which is given the folders {@code data} and {@code out}
 * @param heap the megabytes that our JVM may use, which under Maven is Maven's own
 * @param baseline a workload to time in turn with this one, whose output must have the same bytes
 */
public record Workload(
        String name,
        String packageName,
        Peer peer,
        Setting setting,
        Check check,
        OptionalInt heap,
        Optional<Workload> baseline) {

    /** The package and the SQL that have this name. */
    static Workload againstDuckDb(String name) {
        return against(DuckDb.doing(name), name);
    }

    /** The same, on a scratch PostgreSQL server. */
    static Workload againstPsql(String name) {
        SqlScript script = SqlScript.of(name);
        return against(new Psql(script), name).in(new PostgresSetting(script));
    }

    static Workload against(Peer peer, String name) {
        return new Workload(name, name, peer, Setting.NONE, Check.SAME_ROWS, OptionalInt.empty(), Optional.empty());
    }

    Workload in(Setting other) {
        return new Workload(name, packageName, peer, other, check, heap, baseline);
    }

    Workload checking(Check other) {
        return new Workload(name, packageName, peer, setting, other, heap, baseline);
    }

    Workload orderedBy(String... keys) {
        return checking(new RowCheck(List.of(keys), ((RowCheck) check).ignored()));
    }

    /** The peer pays to keep the input's order, so we must keep it too. */
    Workload inOrder() {
        return orderedBy(RowCheck.EVERY_COLUMN);
    }

    Workload ignoring(String... columns) {
        return checking(new RowCheck(((RowCheck) check).keys(), List.of(columns)));
    }

    /** In at most this heap. */
    public Workload within(int megabytes) {
        OptionalInt least = OptionalInt.of(Math.min(megabytes, heap.orElse(megabytes)));
        return new Workload(name, packageName, peer, setting, check, least, Optional.empty());
    }

    /** This job again in a small heap, which may cost time but must not change a byte of the output. */
    Workload squeezedInto(int megabytes, Peer rival) {
        return new Workload(
                name + "-" + megabytes + "m",
                packageName,
                rival,
                setting,
                check,
                OptionalInt.of(megabytes),
                Optional.of(this));
    }

    /** The same package on Spark, against the same query in Spark SQL. */
    Workload onSpark() {
        SparkSetting spark = SparkSetting.in(Layout.locate());
        String own = name + "-spark";
        return new Workload(
                own, packageName, new SparkSql(SqlScript.of(own), spark.peersJars()), spark, check, heap, baseline);
    }

    public List<String> javaOptions() {
        return heap.stream().mapToObj(megabytes -> "-Xmx" + megabytes + "m").toList();
    }
}
