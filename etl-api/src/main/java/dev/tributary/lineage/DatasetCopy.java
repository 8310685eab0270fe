package dev.tributary.lineage;

import java.util.Map;

/**
 * Rows that a task has copied unchanged.
 *
 * @param columns for each column that was written, the one that it was read from
 */
public record DatasetCopy(Dataset from, Dataset to, Map<String, String> columns, long rows) {}
