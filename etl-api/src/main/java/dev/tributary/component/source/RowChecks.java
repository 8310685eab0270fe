package dev.tributary.component.source;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Collation;
import dev.tributary.plan.SortKeys;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Group;
import org.jspecify.annotations.Nullable;

/** The attributes that every source has. */
public record RowChecks(
        @Doc("The order that the rows are in. Every row is checked against it.") @Nullable
        SortKeys sortedBy,

        @Doc("How the order compares text.") @Default("binary")
        Collation collation,

        @Group ErrorOptions errors) {}
