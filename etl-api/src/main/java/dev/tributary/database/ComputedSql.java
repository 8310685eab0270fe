package dev.tributary.database;

import dev.tributary.plan.Binder;
import dev.tributary.spec.Fixed;
import java.util.Set;

/** An attribute that holds an expression whose value is SQL. The engine parses it. */
@Fixed(advice = "an expression takes no ${...}. Write @name, outside quotes, for a parameter or variable.")
public interface ComputedSql {
    String DOC =
            "An expression that gives the SQL, in place of the text. What it joins in becomes SQL, so prefer `:name`.";

    /** Call this while binding. The text is known only in a run, so validation checks the expression and no more. */
    String text(Binder binder);

    /** The names of the parameters and variables that it reads. */
    Set<String> variables();
}
