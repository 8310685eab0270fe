/** What happens to a row that fails, for every source, transform and destination. */
@NullMarked
package dev.tributary.component.errors;

import org.jspecify.annotations.NullMarked;
