/** The Maven goals: thin mojos over the engine. */
@NullMarked
package dev.tributary.maven;

import org.jspecify.annotations.NullMarked;
