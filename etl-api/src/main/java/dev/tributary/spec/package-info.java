/** The annotations and the types of attribute with which a record declares an XML element. */
@NullMarked
package dev.tributary.spec;

import org.jspecify.annotations.NullMarked;
