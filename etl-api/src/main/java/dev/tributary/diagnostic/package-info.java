/** How trouble is told to users: places, problems, failures and what must never be shown. */
@NullMarked
package dev.tributary.diagnostic;

import org.jspecify.annotations.NullMarked;
