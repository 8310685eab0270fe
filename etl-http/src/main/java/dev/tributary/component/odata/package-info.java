/** Rows from Dynamics 365 and other OData 4 services. */
@NullMarked
package dev.tributary.component.odata;

import org.jspecify.annotations.NullMarked;
