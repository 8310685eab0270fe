package dev.tributary.bench.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Made-up rows. Each depends on its number and the scale alone, so they can be written in any order. */
interface Table {
    List<Column> columns();

    int rowCount(Scale scale);

    /** The fields of the row with this number, counted from 0. */
    List<@Nullable String> row(int number, Scale scale);
}
