/** What all sources share: declared columns, header matching, conversion, row errors and the order check. */
@NullMarked
package dev.tributary.component.source;

import org.jspecify.annotations.NullMarked;
