package dev.tributary.component.cache;

import dev.tributary.component.source.FileSourceOperator;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the frames of a cache file, and decodes them in parallel. */
final class CacheReader implements FileSourceOperator.Reader {

    private final CacheFile file;
    private final SourceOutput output;
    private final Schema stored;
    private final CacheRows codec;
    private final CacheColumns columns;
    private final WorkAhead<Decoded> decoding;
    private long rows;

    /** The rows of one frame. A row's place is its number in the file. */
    private record Decoded(
            String source, Schema schema, long rowsBefore, Batch stored, Batch rows, List<RowFault> faults)
            implements Origin {
        @Override
        public Position positionOf(int row, int column) {
            return new Position(source, rowsBefore + row + 1, Math.max(0, column) + 1L);
        }

        @Override
        public String textOf(int row) {
            return TextFormatter.describe(
                    schema, IntStream.range(0, schema.size()).toArray(), stored, row);
        }
    }

    CacheReader(OperatorContext context, SourceOutput output, StoredFile source, List<SourceColumn> declared) {
        file = new CacheFile(source);
        this.output = output;
        try {
            CacheHeader header = file.readHeader();
            stored = header.schema();
            columns = match(declared, header, file);
        } catch (RunFailure failure) {
            file.close();
            throw failure;
        }
        codec = new CacheRows(stored);
        decoding = context.resources().workAhead();
    }

    static CacheColumns match(List<SourceColumn> declared, CacheHeader header, CacheFile file) {
        try {
            return new CacheColumns(declared, header);
        } catch (Mistake missing) {
            throw file.failure(String.join(" ", missing.messages()));
        }
    }

    @Override
    public boolean advance() {

        RowBlock frame = file.next();
        if (frame == null) {

            decoding.drain(this::emit);

            return false;
        }
        long before = rows;
        rows += frame.rows();
        decoding.submit(frame.length(), () -> decode(frame, before), this::emit);
        return true;
    }

    private Decoded decode(RowBlock frame, long before) {
        Batch batch;
        try {
            batch = codec.decode(frame);
        } catch (IndexOutOfBoundsException senseless) {
            throw file.damaged("the rows after the first " + Wording.number(before) + " do not fit its columns");
        }
        for (int column = 0; column < stored.size(); column++) {
            if (!CacheValues.suit(stored.type(column), batch.column(column))) {
                throw file.damaged("a value of " + stored.column(column).name() + " after the first "
                        + Wording.count(before, "row") + " is not "
                        + stored.type(column).withArticle());
            }
        }
        List<RowFault> faults = new ArrayList<>();
        return new Decoded(file.stored.shown(), stored, before, batch, columns.read(batch, faults), faults);
    }

    private void emit(Decoded decoded) {
        output.emit(decoded.rows, decoded.faults, decoded);
    }

    @Override
    public void close() {
        decoding.close();
        file.close();
    }
}
