/** Reads the .properties files of environments, as people and their programs save them. */
@NullMarked
package dev.tributary.engine.properties;

import org.jspecify.annotations.NullMarked;
