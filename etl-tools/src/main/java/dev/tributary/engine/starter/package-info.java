/** Drafts a package from its sources, which it reads with the components that will run it. */
@NullMarked
package dev.tributary.engine.starter;

import org.jspecify.annotations.NullMarked;
