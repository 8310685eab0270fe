package dev.tributary.jdbc.replicate.copy;

import java.util.List;

/**
 * The rows of a table that may differ from the target's.
 *
 * @param conditions unless it is the whole table, these select the rows between them, each once
 * @param goneRows each is all that follows FROM, for rows whose keys the target must lose
 */
record Delta(boolean isWhole, Iterable<String> conditions, Iterable<String> goneRows) {
    static Delta whole(List<String> goneRows) {
        return new Delta(true, List.of(), goneRows);
    }
}
