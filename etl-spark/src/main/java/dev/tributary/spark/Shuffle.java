package dev.tributary.spark;

import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/**
 * Spark's shuffle, moving blocks rather than rows. A partition gets its blocks by the part that sent them and then as
 * they were sent, so any two rows that meet there are in the order that they had.
 */
final class Shuffle {
    private Shuffle() {}

    /** A block, and the partition that it is for. */
    record Parcel(int target, Block block) {}

    private record Address(int target, int sender, long number) implements Serializable, Comparable<Address> {
        @Override
        public int compareTo(Address other) {
            return sender != other.sender ? Integer.compare(sender, other.sender) : Long.compare(number, other.number);
        }
    }

    /** {@code sending} is given the number and the elements of a partition. */
    static <T> JavaRDD<Block> of(
            JavaRDD<T> from, int targets, Function2<Integer, Iterator<T>, Iterator<Parcel>> sending) {
        return JavaPairRDD.fromJavaRDD(from.mapPartitionsWithIndex(
                        (sender, all) -> addressed(sender, sending.call(sender, all)), false))
                .repartitionAndSortWithinPartitions(new ByTarget(targets))
                .values();
    }

    private static Iterator<Tuple2<Address, Block>> addressed(int sender, Iterator<Parcel> parcels) {
        long[] sent = {0};
        return Iterators.untilNull(() -> {
            if (!parcels.hasNext()) {
                return null;
            }
            Parcel parcel = parcels.next();
            return new Tuple2<>(new Address(parcel.target, sender, sent[0]++), parcel.block);
        });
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
