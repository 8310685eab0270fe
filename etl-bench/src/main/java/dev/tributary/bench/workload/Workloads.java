package dev.tributary.bench.workload;

import dev.tributary.bench.BenchmarkException;
import java.util.List;

/** Every workload, in the order of the report. */
public final class Workloads {
    public static final List<Workload> ALL = List.of(
            new SortJoin(),
            new SortedJoin(),
            new SmallHeap(new SortedJoin(), 64, new SortedJoin().peer()),
            new EmailJoin(),
            new SmallHeap(new SortJoin(), 256, new SortJoin().peer().onOneThreadWithin(256)),
            new Lookup(),
            new Aggregate(),
            new FilterDerive(),
            Conversion.EXCEL_READ,
            Conversion.EXCEL_WRITE,
            Conversion.XML_READ,
            new PostgresLoad(),
            new PostgresRead(),
            new TenRows());

    private Workloads() {}

    public static List<Workload> select(List<String> names) {
        return names.equals(List.of("all"))
                ? ALL
                : names.stream().map(Workloads::named).toList();
    }

    private static Workload named(String name) {
        return ALL.stream()
                .filter(workload -> workload.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BenchmarkException("There is no workload \"%s\". Choose from %s."
                        .formatted(name, ALL.stream().map(Workload::name).toList())));
    }
}
