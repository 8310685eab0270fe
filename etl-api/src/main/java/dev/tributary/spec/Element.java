package dev.tributary.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record the form of an XML element. Its components are the attributes, in kebab case. One is optional if it
 * is {@code @Nullable} or has a {@link Default}. A list, or a record that is itself an element, stands for children,
 * and a {@link dev.tributary.diagnostic.Position} receives the element's place.
 *
 * <p>An attribute is a String, boolean, int, long, enum, Charset or Locale, or any other type that Jackson reads from a
 * string, such as BigDecimal, double, URI, UUID or Pattern. A type of your own has a static {@code parse} method that
 * takes a String or an {@link Expanded} and throws a {@link dev.tributary.diagnostic.Mistake}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Element {
    String value();
}
