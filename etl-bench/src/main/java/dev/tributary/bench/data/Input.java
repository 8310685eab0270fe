package dev.tributary.bench.data;

import java.io.IOException;
import java.nio.file.Path;

/** A file, or a folder of them, that a workload reads. */
public interface Input {
    String fileName();

    /** Writes the whole file. One scale always gives the same content. */
    void write(Path file, Scale scale) throws IOException;
}
