package dev.tributary.spark;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** Brings a stream to the driver in order, a piece at a time, while the next piece is on its way. */
final class Fetch implements Iterator<Block> {
    private static final int PIECES_AT_ONCE = 2;

    /** Each piece of a part is found by reading through it, so a part with more than this is cut up first. */
    private static final int MOST_PIECES_OF_A_PART = 8;

    private final Cluster cluster;
    private final JavaRDD<Block> blocks;
    private final Queue<Piece> pieces = new ArrayDeque<>();
    private final Queue<Coming> coming = new ArrayDeque<>();
    private Iterator<Block> current = Collections.emptyIterator();

    /** The blocks of a partition that begin from one offset up to another. */
    private record Piece(int partition, long from, long to, long bytes) {}

    private record Coming(Job<List<Block>> job, int partitions) {}

    Fetch(Parts parts, Cluster cluster) {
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

    private static Iterator<Shuffle.Parcel> inPieces(Iterator<Block> own, int firstPiece, long size) {
        long[] offset = {0};
        return Iterators.untilNull(() -> {
            if (!own.hasNext()) {
                return null;
            }
            Shuffle.Parcel parcel = new Shuffle.Parcel(firstPiece + (int) (offset[0] / size), own.next());
            offset[0] += parcel.block().length();
            return parcel;
        });
    }

    /** It reads on to the end, where the part is checked. */
    private static List<Block> between(Iterator<Block> all, long from, long to) {
        List<Block> wanted = new ArrayList<>();
        for (long offset = 0; all.hasNext(); ) {
            Block block = all.next();
            if (offset >= from && offset < to) {
                wanted.add(block);
            }
            offset += block.length();
        }
        return wanted;
    }

    @Override
    public boolean hasNext() {
        while (!current.hasNext() && !(pieces.isEmpty() && coming.isEmpty())) {
            while (coming.size() < PIECES_AT_ONCE && !pieces.isEmpty()) {
                startNext();
            }
            Coming next = coming.remove();
            try (Job<List<Block>> job = next.job) {
                List<Block> arrived = new ArrayList<>();
                for (int index = 0; index < next.partitions; index++) {
                    arrived.addAll(job.await(index));
                }
                current = arrived.iterator();
            }
        }
        return current.hasNext();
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
        coming.add(new Coming(cluster.start(blocks, partitions, all -> between(all, from, to)), partitions.size()));
    }

    @Override
    public Block next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return current.next();
    }
}
