/** Runs tests of packages. */
@NullMarked
package dev.tributary.tools.test;

import org.jspecify.annotations.NullMarked;
