package dev.tributary.plan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A user and a password, neither of which is ever printed. */
public record Credentials(@Nullable String user, @Nullable String password) implements Serializable {
    @Override
    public String toString() {
        return "Credentials";
    }
}
