package dev.tributary.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An attribute, or a type of attribute, that takes no variables, since it shapes a schema or the graph. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Fixed {
    String SHAPES_THE_FLOW = "this shapes the data flow, so it takes no variables. Write the value itself.";

    /** What to tell a user who writes a variable in an attribute of this type. */
    String advice() default SHAPES_THE_FLOW;
}
