/** What an operator implements, and the threads, memory and limits that it works with. */
@NullMarked
package dev.tributary.runtime;

import org.jspecify.annotations.NullMarked;
