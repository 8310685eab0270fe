package dev.tributary.engine;

import dev.tributary.data.Type;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import org.jspecify.annotations.Nullable;

@Doc("A value that tasks set.")
@Element("variable")
public record Variable(
        @Doc("Use it as `${name}`.") @Fixed String name,

        @Doc("The type of its value.") @Fixed @Default("string")
        Type type,

        @Doc("Its first value. Without one it starts as NULL.") @Nullable
        Expanded value) {}
