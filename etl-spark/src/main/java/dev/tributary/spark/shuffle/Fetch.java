package dev.tributary.spark.shuffle;

import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.cluster.SparkJob;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.lang3.stream.Streams;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Brings a stream to the driver in order, a piece at a time, while the next piece is on its way. */
public final class Fetch {
    private static final int PIECES_AT_ONCE = 2;

    /** Each piece of a part is found by reading through it, so a part with more than this is cut up first. */
    private static final int MOST_PIECES_OF_A_PART = 8;

    private final Cluster cluster;
    private final JavaRDD<RowBlock> blocks;
    private final Queue<Piece> pieces = new ArrayDeque<>();
    private final Queue<SparkJob<List<RowBlock>>> coming = new ArrayDeque<>();
    private final Queue<RowBlock> arrived = new ArrayDeque<>();

    /** The blocks of a partition that begin from one offset up to another. */
    private record Piece(int partition, long from, long to, long bytes) {}

    public static Iterator<RowBlock> of(Parts parts, Cluster cluster) {
        return Shuffle.untilNull(new Fetch(parts, cluster)::next);
    }

    private Fetch(Parts parts, Cluster cluster) {
        this.cluster = cluster;
        long size = cluster.pieceBytes();
        int[] firstPieces = new int[parts.count()];
        for (int part = 0; part < parts.count(); part++) {
            firstPieces[part] = pieces.size();
            long bytes = parts.digests().get(part).bytes();
            for (long from = 0; from < bytes; from += size) {
                pieces.add(new Piece(part, from, from + size, Math.min(size, bytes - from)));
            }
        }
        if (parts.digests().stream().allMatch(part -> part.bytes() <= MOST_PIECES_OF_A_PART * size)) {
            blocks = parts.blocks();
            return;
        }
        int count = pieces.size();
        blocks = Shuffle.of(parts.blocks(), count, (part, own) -> inPieces(own, firstPieces[part], size));
        pieces.clear();
        IntStream.range(0, count).forEach(piece -> pieces.add(new Piece(piece, 0, Long.MAX_VALUE, size)));
    }

    private static Iterator<Shuffle.Parcel> inPieces(Iterator<RowBlock> own, int firstPiece, long size) {
        AtomicLong offset = new AtomicLong();
        return Streams.of(own)
                .map(block -> new Shuffle.Parcel(firstPiece + (int) (offset.getAndAdd(block.length()) / size), block))
                .iterator();
    }

    /** It reads on to the end, where the part is checked. */
    private static List<RowBlock> between(Iterator<RowBlock> all, long from, long to) {
        List<RowBlock> wanted = new ArrayList<>();
        for (long offset = 0; all.hasNext(); ) {
            RowBlock block = all.next();
            if (offset >= from && offset < to) {
                wanted.add(block);
            }
            offset += block.length();
        }
        return wanted;
    }

    private @Nullable RowBlock next() {
        while (arrived.isEmpty() && !(pieces.isEmpty() && coming.isEmpty())) {
            while (coming.size() < PIECES_AT_ONCE && !pieces.isEmpty()) {
                startNext();
            }
            try (SparkJob<List<RowBlock>> job = coming.remove()) {
                job.awaitAll().forEach(arrived::addAll);
            }
        }
        return arrived.poll();
    }

    /** Small parts come together in one job. Each may be a few rows among many, and so slow to find. */
    private void startNext() {
        Piece first = pieces.remove();
        List<Integer> partitions = new ArrayList<>(List.of(first.partition));
        long bytes = first.bytes;
        while (first.from == 0 && !pieces.isEmpty() && bytes + pieces.element().bytes <= cluster.pieceBytes()) {
            bytes += pieces.element().bytes;
            partitions.add(pieces.remove().partition);
        }
        long from = first.from;
        long to = first.to;
        coming.add(cluster.start(blocks, partitions, all -> between(all, from, to)));
    }
}
