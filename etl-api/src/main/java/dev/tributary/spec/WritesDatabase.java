package dev.tributary.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an element that loads rows into a database. The state of its task, and of those round it, is kept there. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface WritesDatabase {
    /** The attribute that names the connection. */
    String value() default "connection";
}
