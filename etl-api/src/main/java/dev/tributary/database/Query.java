package dev.tributary.database;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import dev.tributary.spec.Body;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import org.jspecify.annotations.Nullable;

/** The SQL that a source or a lookup reads. Call {@link #text} while binding, since an expression may make it. */
@Doc("A statement that gives rows.")
@Element("query")
public record Query(
        @Doc(ComputedSql.DOC) @Nullable ComputedSql expression,

        @Doc("The SQL, with `:name` for the value of a parameter or variable.") @Body
        String sql) {
    public Query {
        if (expression != null && !sql.isBlank()) {
            throw new Mistake("it has both expression and text. Remove one.");
        }
    }

    public String text(Binder binder) {
        return expression == null ? sql : expression.text(binder);
    }
}
