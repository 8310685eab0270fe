/** Variables, expressions and connections. */
@NullMarked
package dev.tributary.ssis.scope;

import org.jspecify.annotations.NullMarked;
