package dev.tributary.prelink;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The primitive types and their boxes. */
final class Primitives {
    private static final Map<Type, Type> BOXES = Stream.of(
                    boolean.class,
                    char.class,
                    byte.class,
                    short.class,
                    int.class,
                    long.class,
                    float.class,
                    double.class)
            .collect(Collectors.toMap(
                    Type::getType,
                    primitive ->
                            Type.getType(MethodType.methodType(primitive).wrap().returnType())));

    private Primitives() {}

    static boolean includes(Type type) {
        return BOXES.containsKey(type);
    }

    static Type boxOf(Type primitive) {
        return requireNonNull(BOXES.get(primitive));
    }

    /** Empty if the type is no box. */
    static Optional<Type> inside(Type box) {
        return BOXES.keySet().stream()
                .filter(primitive -> boxOf(primitive).equals(box))
                .findFirst();
    }
}
