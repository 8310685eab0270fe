package dev.tributary.engine.properties;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Expander;

/** A value without its quotes and escapes, in which {@code ${...}} is still to be filled in. */
public record EnvProperty(String value, Position position) {
    public Expanded expandedIn(Expander scope) {
        try {
            return scope.expand(value);
        } catch (Mistake unfilled) {
            // Any other ${ may be part of a password, which the usual message would quote.
            boolean namesOnlyTheEnvironment = !value.replace("${env.", "").contains("${");
            throw new Mistake(
                    "its value from " + position.inSentence() + " cannot be filled in: "
                            + (namesOnlyTheEnvironment
                                    ? unfilled.getMessage()
                                    : "a ${...} names no environment variable that is set, and no parameter that is declared"
                                            + " earlier. Write ${env.NAME} for the one, or $${ for the characters themselves."));
        }
    }
}
