package dev.tributary.spark.shuffle;

import dev.tributary.runtime.spill.RowBlock;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Spark's shuffle, moving blocks rather than rows. A partition gets its blocks by the part that sent them and then as
 * they were sent, so any two rows that meet there are in the order that they had.
 */
public final class Shuffle {
    private Shuffle() {}

    /** A block, and the partition that it is for. */
    record Parcel(int target, RowBlock block) {}

    private record Address(int target, int sender, long number) implements Serializable, Comparable<Address> {
        @Override
        public int compareTo(Address other) {
            return sender != other.sender ? Integer.compare(sender, other.sender) : Long.compare(number, other.number);
        }
    }

    /** {@code sending} is given the number and the elements of a partition. */
    static <T> JavaRDD<RowBlock> of(
            JavaRDD<T> from, int targets, Function2<Integer, Iterator<T>, Iterator<Parcel>> sending) {
        return JavaPairRDD.fromJavaRDD(from.mapPartitionsWithIndex(
                        (sender, all) -> addressed(sender, sending.call(sender, all)), false))
                .repartitionAndSortWithinPartitions(new ByTarget(targets))
                .values();
    }

    private static Iterator<Tuple2<Address, RowBlock>> addressed(int sender, Iterator<Parcel> parcels) {
        AtomicLong sent = new AtomicLong();
        return Streams.of(parcels)
                .map(parcel -> new Tuple2<>(new Address(parcel.target, sender, sent.getAndIncrement()), parcel.block))
                .iterator();
    }

    /** Spark pulls a task's work through iterators. This one asks the supplier only when it is asked itself. */
    public static <T> Iterator<T> untilNull(Supplier<@Nullable T> supplier) {
        return Stream.generate(supplier).takeWhile(Objects::nonNull).iterator();
    }

    private static final class ByTarget extends Partitioner {
        private final int targets;

        ByTarget(int targets) {
            this.targets = targets;
        }

        @Override
        public int numPartitions() {
            return targets;
        }

        @Override
        public int getPartition(Object address) {
            return ((Address) address).target;
        }
    }
}
