package dev.tributary.connection.jdbc;

import dev.tributary.spec.Body;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;

/** A statement that gives rows. */
@Element("query")
public record Query(
        @Doc("The SQL, with `:name` for the value of a parameter or variable.") @Body
        String sql) {}
