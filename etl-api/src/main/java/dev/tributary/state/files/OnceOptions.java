package dev.tributary.state.files;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Fixed;
import org.jspecify.annotations.Nullable;

/** The attributes of whatever can pass over the files that it has read. */
public record OnceOptions(
        @Doc("Whether to pass over the [files that a committed run has read](guides/arriving-files.md).")
        @Fixed
        @Default("false")
        boolean once,

        @Doc("What a known path with other bytes does under `once`. By default `fail`.") @Nullable
        Changed changed) {

    public enum Changed {
        FAIL,
        RELOAD,
        SKIP
    }

    public OnceOptions {
        if (changed != null && !once) {
            throw new Mistake("changed is about files that were read before. Set once=\"true\", or remove changed.");
        }
    }
}
