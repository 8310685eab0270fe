package dev.tributary.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A record whose components count as those of the element that has it, so that elements can share them. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Group {
    /** A record with the same attributes for the reference and the schema to show, where the element takes fewer values. */
    Class<?> listedAs() default Void.class;
}
