package dev.tributary.bench.workload;

import dev.tributary.bench.Checkout;
import dev.tributary.bench.data.DataFiles;
import dev.tributary.bench.data.Scale;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What a workload needs besides files, such as a server. None of its work is timed. */
public interface Fixture {
    Fixture ONE_SHEET = new Fixture() {
        @Override
        public Optional<String> obstacle(Checkout checkout, Scale scale) {
            boolean fits = scale.rows(DataFiles.SHEET_ROWS) < 1 << 20;
            return fits ? Optional.empty() : Optional.of("a sheet does not hold so many rows.");
        }
    };

    /** Why the workload cannot run here at this scale, and so is skipped. */
    default Optional<String> obstacle(Checkout checkout, Scale scale) {
        return Optional.empty();
    }

    /** Sets up what all the rounds share, once the inputs are in {@code data}. */
    default Open open(Path data) throws IOException {
        return process -> {};
    }

    /** A fixture in use. */
    interface Open extends Closeable {
        /** Called before each timed process starts. */
        void prepare(ProcessBuilder process) throws IOException;

        /** Called after it, to copy into {@code out} any result that it left elsewhere. */
        default void collect(Path out) throws IOException {}

        @Override
        default void close() throws IOException {}
    }
}
