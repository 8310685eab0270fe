package dev.tributary.engine;

import dev.tributary.data.Type;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Named;
import dev.tributary.spec.Unexpanded;
import org.jspecify.annotations.Nullable;

@Doc("A value that is set from outside the package.")
@Element("parameter")
public record Parameter(
        @Doc("Set it with `-Dname=value`, and use it as `${name}`.") @Fixed
        String name,

        @Doc("The type that its value must have.") @Fixed @Default("string")
        Type type,

        @Doc("Its value when none is given. Without one, it must be set to run.") @Named("default") @Nullable
        Unexpanded fallback,

        @Doc("Whether its value is hidden in every message.") @Fixed @Default("false")
        boolean secret) {}
